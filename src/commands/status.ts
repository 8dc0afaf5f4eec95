import { takeIn } from '../memory/intake.ts'
import { describeUsage } from '../sessions/capture/model/usage.ts'
import { openClone } from '../sessions/open-clone.ts'
import { readStatus, type Status } from '../sessions/status.ts'
import { plural } from '../text.ts'
import { shortTime } from '../time.ts'
import type { Action } from './shell/command.ts'
import { columns, paint } from './shell/terminal.ts'

function nextStep({ lastHook, failed, problems, pending, sessions, handovers }: Status): string {
  if (failed + problems > 0) return 'Something went wrong in the background: run `baton doctor`.'
  if (handovers.some(({ forYou }) => forYou)) return 'A handover is waiting: `baton pickup` restores it.'
  if (Object.keys(lastHook).length === 0) return 'Run `baton init` if you have not, then start your agent.'
  if (pending > 0) return '`baton capture --all` stores the pending sessions.'
  return sessions > 0 ? '`baton recover` shows your last session, and `baton --help` the rest.' : 'Work as usual.'
}

export const status: Action = async () => {
  const clone = await openClone()
  const state = await readStatus(clone, await takeIn(clone))
  const { last, queued, failed, remote, workflow } = state
  const hooks = Object.entries(state.lastHook).map(([agent, time]) => `${agent} at ${shortTime(time)}`)
  const rows = [
    ['Repository', state.root],
    ['Sessions', `${state.sessions} stored, ${state.pending} pending`],
    ...(last ? [['Last session', `${last.name}  ${last.title}`]] : []),
    ['Workflow', workflow ? `${workflow.intent}: ${workflow.text}` : 'none is running here'],
    ...state.handovers.map(({ text }) => ['Handover', text]),
    ['Last hook', hooks.join(', ') || 'none has run here'],
    ['Queue', queued + failed === 0 ? 'empty' : `${plural(queued, 'job')} waiting, ${failed} set aside`],
    ...(state.model ? [['Model', describeUsage(state.model)]] : []),
    ['Sharing', remote ? `with ${remote}` : 'off: nothing is pushed (`baton init --share` turns it on)'],
  ]
  const table = columns(rows.map(([label = '', value = '']) => [paint('dim', label), value]))
  return { json: state, text: `${table}\n\n${state.notFetched ?? nextStep(state)}` }
}
