import { describeUsage } from '../capture/model/usage.ts'
import type { Repo } from '../git/repo.ts'
import { shortId } from '../knowledge/standing/standing.ts'
import { readMemory } from '../memory/intake.ts'
import { isUninstalled } from '../sessions/watching.ts'
import { isSetUp } from '../setup/agents.ts'
import { readStatus, type Status } from '../setup/status.ts'
import { plural } from '../util/text.ts'
import { shortTime } from '../util/time.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { columns, paint } from './shell/terminal.ts'

function nextStep(repo: Repo, { lastHook, failed, problems, pending, sessions, handovers }: Status): string {
  if (failed + problems > 0) return 'Something went wrong in the background: run `baton doctor`.'
  if (handovers.some(({ forYou }) => forYou)) return 'A handover is waiting: `baton pickup` restores it.'
  if (isUninstalled(repo)) return 'Baton is uninstalled here, so nothing is captured. `baton init` sets it up again.'
  if (Object.keys(lastHook).length === 0) {
    return isSetUp(repo)
      ? 'Start a new session in your agent. If you have, `baton doctor` says why no hook ran.'
      : 'Run `baton init` to set up this clone.'
  }
  if (pending > 0)
    return '`baton capture --all` stores the pending sessions. One that only asked a question stays local.'
  return sessions > 0 ? '`baton recover` shows your last session, and `baton --help` the rest.' : 'Work as usual.'
}

const INJECTIONS_SHOWN = 5
const IDS_SHOWN = 8

/** The last few times that the session was given something. `baton show ID` prints each item. */
function injectedRows({ injected }: Status): string[][] {
  return (injected?.injections ?? []).slice(-INJECTIONS_SHOWN).map(({ occasion, time, characters, ids }, at) => {
    const named = [...ids.slice(0, IDS_SHOWN).map(shortId), ...(ids.length > IDS_SHOWN ? ['…'] : [])].join(' ')
    const what = `${plural(ids.length, 'item')}, ${plural(characters, 'character')}`
    return [at === 0 ? 'Injected' : '', `${occasion} at ${shortTime(time)}: ${what} (${named})`]
  })
}

const PEOPLE_SHOWN = 10

function teamRows({ team }: Status): string[][] {
  const some = (names: string[]) =>
    [
      ...names.slice(0, PEOPLE_SHOWN),
      ...(names.length > PEOPLE_SHOWN ? [`and ${names.length - PEOPLE_SHOWN} more`] : []),
    ].join(', ')
  const shared = team.flatMap(({ name, sharedAt }) => (sharedAt ? `${name} (${shortTime(sharedAt)})` : []))
  const silent = team.flatMap(({ name, sharedAt }) => (sharedAt ? [] : name))
  return [
    ...(shared.length > 0 ? [['Last shared', some(shared)]] : []),
    ...(silent.length > 0 ? [['Not sharing', `${some(silent)} (pushed code in the last 30 days, and no memory)`]] : []),
  ]
}

export const status: Action = async () => {
  const clone = await openClone()
  const state = await readStatus(clone, await readMemory(clone))
  const { last, queued, failed, remote, workflow } = state
  const hooks = Object.entries(state.lastHook).map(([agent, time]) => `${agent} at ${shortTime(time)}`)
  const rows = [
    ['Repository', state.root],
    ['Sessions', `${state.sessions} stored, ${state.pending} pending`],
    ...(last ? [['Last session', `${last.name}  ${last.title}`]] : []),
    ['Workflow', workflow ? `${workflow.intent}: ${workflow.text}` : 'none is running here'],
    ...[...state.handovers, ...state.pickedUp].map(({ text }) => ['Handover', text]),
    ['Last hook', hooks.join(', ') || 'none has run here'],
    ...injectedRows(state),
    ['Queue', queued + failed === 0 ? 'empty' : `${plural(queued, 'job')} waiting, ${failed} set aside`],
    ...(state.model ? [['Model', describeUsage(state.model)]] : []),
    ['Sharing', remote ? `with ${remote}` : 'off: nothing is pushed (`baton init --share` turns it on)'],
    ...teamRows(state),
  ]
  const table = columns(rows.map(([label = '', value = '']) => [paint('dim', label), value]))
  return { json: state, text: `${table}\n\n${state.notFetched ?? nextStep(clone.repo, state)}` }
}
