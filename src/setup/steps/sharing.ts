import { pushUrls, RemoteError, remoteNames, usualRemote } from '../../git/remote.ts'
import type { Clone } from '../../memory/clone.ts'
import { pendingPurges, strikeOff } from '../../memory/forget/pending.ts'
import { readMemory, readTips } from '../../memory/intake.ts'
import { memoryRemote, SHARING_KEY, sharedRemote } from '../../memory/remote.ts'
import { fetchMemory } from '../../memory/sync/fetch.ts'
import { planSync } from '../../memory/sync/preview.ts'
import { recordSyncedTip } from '../../memory/sync/state.ts'
import { messageOf, UserError } from '../../util/errors.ts'
import { didYouMean } from '../../util/suggest.ts'
import { plural } from '../../util/text.ts'
import type { Installation, Outcome, Step } from '../step.ts'
import { setGitSetting } from './git-settings.ts'

/** The remote that `--share` means. With no name: the one already chosen, else the one that the code comes from. */
export function chooseRemote(clone: Clone, typed: string): string {
  const names = remoteNames(clone.settings)
  const remote = typed || sharedRemote(clone) || usualRemote(clone.settings) || 'origin'
  if (names.includes(remote)) return remote
  const isAddress = /[/:]/.test(remote)
  const choices = names.length > 0 ? `Name one of: ${names.join(', ')}. To add another` : 'To add one'
  throw new UserError(
    isAddress ? '--share takes the name of a remote, not an address.' : `No remote is named "${remote}".`,
    {
      hint: didYouMean(remote, names) ?? `${choices}: git remote add memory <url>, then baton init --share memory`,
    },
  )
}

const sharingWith = (clone: Clone, remote: string): Clone => ({
  ...clone,
  settings: new Map([...clone.settings, [SHARING_KEY, [remote]]]),
})

/** What will go where, and when. */
async function disclosure(clone: Clone): Promise<string> {
  const { remote, urls, ref, outgoing } = await planSync(clone, readTips(clone))
  return [
    `Sharing sends this clone's memory to ${ref} on ${remote} (${urls.join(', ')}), and nowhere else.`,
    '  What: redacted session summaries, decisions, memory lines, diary entries and workflow records, with your name and address.',
    '  Never: transcripts, tool output or thinking.',
    '  When: on `git push` and `baton sync`. Whoever can read that remote can read the memory.',
    `  Waiting now: ${plural(outgoing.length, 'commit')}. Nothing goes yet; \`baton sync --dry-run\` lists it.`,
  ].join('\n')
}

/** Returns what there is to report. Being offline is no fault. */
async function fetchInto(clone: Clone, mayPrompt: boolean): Promise<Outcome[]> {
  try {
    if (remoteNames(clone.settings).includes(memoryRemote(clone))) await fetchMemory(clone, { mayPrompt })
    return []
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    const text = `The memory was not fetched: ${messageOf(error)}. ${error.hint ?? '`baton sync` tries again.'}`
    if (error instanceof RemoteError) return [{ kind: 'note', text }]
    return [{ kind: 'left-out', subject: 'sharing', reason: text, fault: true }]
  }
}

function startSharing(installation: Installation, remote: string): Outcome[] {
  const { repo } = installation.clone
  if (sharedRemote(installation.clone) !== remote) {
    // The synced tip and the consent to force a purge both applied to the previous remote.
    recordSyncedTip(repo, undefined)
    strikeOff(repo, 'push', pendingPurges(repo, 'push'))
  }
  return setGitSetting(installation, SHARING_KEY, remote, `the memory is shared with ${remote}`)
}

async function offer(installation: Installation): Promise<Outcome[]> {
  const { clone, sharing } = installation
  const remote = memoryRemote(clone)
  const news = `${remote} (${pushUrls(clone.repo, remote).join(', ')}) already has a memory, which this clone reads.`
  if (!sharing?.ask) return [{ kind: 'note', text: `${news} Yours stays here. To share it: baton init --share` }]
  sharing.tell(`${news}\n${await disclosure(sharingWith(clone, remote))}`)
  return (await sharing.ask(`Share your memory with ${remote}?`)) ? startSharing(installation, remote) : []
}

/** Fetches the team's memory, and turns sharing on if it is asked for. It never pushes. */
export const sharingStep: Step = {
  async install(installation) {
    const { remote, tell, ask } = installation.sharing ?? {}
    const clone = remote ? sharingWith(installation.clone, remote) : installation.clone
    const fetched = await fetchInto(clone, ask !== undefined)
    if (fetched.some(({ kind }) => kind === 'left-out')) return fetched
    if (remote) tell?.(await disclosure(clone))
    await readMemory(clone)
    if (remote) return [...startSharing(installation, remote), ...fetched]
    const isWorthOffering = !sharedRemote(clone) && readTips(clone).theirs !== undefined
    return [...fetched, ...(isWorthOffering ? await offer(installation) : [])]
  },

  uninstall({ repo }) {
    recordSyncedTip(repo, undefined)
    return []
  },
}
