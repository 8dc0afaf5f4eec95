import { refreshLinks } from '../capture/refresh-links.ts'
import { pushUrls } from '../git/remote.ts'
import { removeSnapshots, snapshotsHolding } from '../handover/purge.ts'
import {
  ALREADY_FORGOTTEN,
  describeTarget,
  findMeant,
  listTargets,
  type Meant,
  nothingMatches,
  severalMatches,
} from '../knowledge/forget-target.ts'
import { readPersonal } from '../knowledge/rules/personal.ts'
import type { Clone } from '../memory/clone.ts'
import { assertCanPurge, purge } from '../memory/forget/forget.ts'
import { hide } from '../memory/forget/hide.ts'
import { Phrase } from '../memory/forget/phrase.ts'
import { outOfReach, quotesOf } from '../memory/forget/reach.ts'
import type { Target } from '../memory/forget/targets.ts'
import type { Tombstone } from '../memory/forget/tombstone.ts'
import { readMemory } from '../memory/intake.ts'
import { sharedRemote } from '../memory/remote.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { fetchAndMerge } from '../memory/sync/sync.ts'
import { dropLocalLines } from '../sessions/purged.ts'
import { unstoredWords } from '../sessions/unstored-words.ts'
import { uniqueBy } from '../util/collections.ts'
import { openClone } from '../worker/open-clone.ts'
import { drainQueue } from '../worker/worker.ts'
import type { Action, Arguments, Report } from './shell/command.ts'
import { canAsk, declined } from './shell/confirm.ts'
import { syncOptions } from './shell/sync-options.ts'
import { warn } from './shell/terminal.ts'

const inBrief = ({ kind, id, text }: Target) => ({ kind, id, text })

/** The first record's fields stand at the top, for programs that expect one. */
const jsonOf = (targets: readonly Target[]) => ({ ...targets.map(inBrief)[0], records: targets.map(inBrief) })

function describeAll(verb: string, targets: readonly Target[]): string {
  const [only, second] = targets
  if (only && !second) return `${verb} ${describeTarget(only)}`
  return [`${verb} ${targets.length} records:`, ...listTargets(targets)].join('\n')
}

async function tombstonesOf(
  clone: Clone,
  memory: Snapshot,
  { targets, phrase }: Meant,
  isPurge: boolean,
): Promise<Tombstone[]> {
  const stored = targets.flatMap(({ tombstones }) => tombstones)
  const sessions = new Set(stored.map(({ session }) => session))
  const unstored = phrase && isPurge ? await unstoredWords(clone, memory, phrase, sessions) : []
  return uniqueBy([...stored, ...unstored.flatMap(({ tombstones }) => tombstones)], ({ id }) => id)
}

async function hideMeant(args: Arguments, clone: Clone, memory: Snapshot, meant: Meant): Promise<Report> {
  const { targets, needsPreview } = meant
  const json = jsonOf(targets)
  if (targets.length > 1 && !args.flag('yes') && !canAsk(args)) {
    const hint = 'Run it again with the id of one, or with --yes to forget them all.'
    throw severalMatches(args.operands.join(' '), targets, hint)
  }
  const refusal =
    needsPreview && (await declined(args, 'Forget?', { text: describeAll('This forgets', targets), json }))
  if (refusal) return refusal

  const tombstones = await tombstonesOf(clone, memory, meant, false)
  await hide(clone, tombstones)
  await refreshLinks(clone)
  const purged = tombstones.every((tombstone) => tombstone.purged)
  const isOneRecord = targets.length === 1 && tombstones[0]?.id === json.id
  const howToPurge = isOneRecord ? `baton forget --purge ${json.id}` : 'run this again with --purge'
  const lines = [
    json.kind === ALREADY_FORGOTTEN && `${json.id} is already forgotten.`,
    json.kind !== ALREADY_FORGOTTEN && (needsPreview ? 'Forgotten.' : describeAll('Forgot', targets)),
    sharedRemote(clone) && 'It goes for teammates with your next `git push` or `baton sync`.',
    !purged && `The history of the memory still holds it. To take it out: ${howToPurge}`,
  ]
  return { json: { ...json, purged }, text: lines.filter(Boolean).join('\n') }
}

async function purgeMeant(args: Arguments, clone: Clone, memory: Snapshot, meant: Meant): Promise<Report> {
  const { targets, phrase } = meant
  const remote = sharedRemote(clone) ?? null
  const { records: quoting, files } = quotesOf(memory, targets)
  const unreachable = outOfReach(clone, memory, targets, files)
  const json = { ...jsonOf(targets), quoting: quoting.map(inBrief), remote, unreachable }
  const preview = [
    describeAll('This purges', targets),
    ...(quoting.length > 0 ? ['These quote it. An item goes, and an event loses the quote:'] : []),
    ...listTargets(quoting),
    'It rewrites the history of the memory without it and without quotes of it, and cannot be undone.',
    remote
      ? `The new history replaces the one on ${remote} (${pushUrls(clone.repo, remote).join(', ')}) by a forced push.`
      : 'This clone does not share its memory, so no remote is changed.',
    'It cannot reach:',
    ...unreachable.map((what) => `  - ${what}`),
    'If it was a secret, change the secret.',
  ]
  const refusal = await declined(args, 'Purge it?', { text: preview.join('\n'), json })
  if (refusal) return refusal

  assertCanPurge(memory)
  const tombstones = await tombstonesOf(clone, memory, meant, true)
  // These come first, so that a command which is killed can find the same records when it is run again.
  const areSnapshotsGone = await removeSnapshots(clone, memory, tombstones, syncOptions(args))
  dropLocalLines(clone.repo, phrase ? [phrase] : targets.flatMap(({ says }) => says.map((text) => new Phrase(text))))
  const outcome = await purge(clone, tombstones, syncOptions(args))
  await refreshLinks(clone)
  const isSynced = outcome?.status === 'synced' && outcome.unpurged.length === 0
  if (outcome && !isSynced) warn(outcome.line)
  const isOnRemote = isSynced && areSnapshotsGone
  const what = targets.length > 1 ? `${targets.length} records` : json.id
  return {
    json: { ...json, confirmed: true, purged: true, purgedOnRemote: isOnRemote },
    text: `\nPurged ${what} here${isOnRemote ? ` and on ${remote}` : outcome ? `, but not yet on ${remote}` : ''}.`,
    exitCode: outcome && !isOnRemote ? 1 : 0,
  }
}

export const forget: Action = async (args) => {
  const clone = await openClone()
  const typed = args.operands.join(' ')
  const isPurge = args.flag('purge')
  // Queued records are committed first, so that they can be forgotten too. A preview must write nothing.
  const mayWrite = !isPurge || args.flag('yes') || canAsk(args)
  if (mayWrite) await drainQueue(clone.repo)
  // Teammates may have stored the words too. If the remote is offline, the purge reports that when it pushes.
  if (isPurge && mayWrite && sharedRemote(clone)) await fetchAndMerge(clone, syncOptions(args))
  const memory = await readMemory(clone, { readOnly: true })
  const meant = await findMeant(clone, memory, typed, isPurge)
  if (isPurge && meant.phrase) {
    const snapshots = snapshotsHolding(clone, memory, meant.phrase)
    meant.targets = uniqueBy([...snapshots, ...meant.targets], ({ id }) => id)
    if (meant.targets.length === 0) meant.targets = await unstoredWords(clone, memory, meant.phrase, new Set())
  }
  for (const { id, text } of readPersonal(clone).rules) {
    if (meant.phrase?.isIn(text))
      warn(`A personal rule of yours has these words. Remove it with: baton rules dismiss ${id}`)
  }
  if (meant.targets.length === 0) throw nothingMatches(typed, isPurge)
  return (isPurge ? purgeMeant : hideMeant)(args, clone, memory, meant)
}
