import type { Clone } from '../memory/clone.ts'
import { HANDOVER_CANCELLED, type Handover, readHandovers } from '../memory/handovers.ts'
import { readMemory } from '../memory/intake.ts'
import { isBy } from '../memory/person.ts'
import { sharedRemote } from '../memory/remote.ts'
import { fetchAndMerge, type SyncOptions } from '../memory/sync/sync.ts'
import { assertOpen, choices, handoverNamed } from '../recall/waiting-handovers.ts'
import type { NamedSession } from '../sessions/current.ts'
import { UserError } from '../util/errors.ts'
import { commitEvents, endingOf } from './events.ts'
import type { Done } from './offer.ts'
import { remoteOf, removeRef, shareMemory } from './transport.ts'

function onlyOwn(own: readonly Handover[]): Handover {
  const [only, ...others] = own.filter(({ ended }) => !ended)
  if (!only) throw new UserError('No handover of yours is waiting.')
  if (others.length === 0) return only
  throw new UserError('Several handovers of yours are waiting. Name one:', {
    hint: choices('handover --cancel', [only, ...others]),
  })
}

export async function cancelHandover(
  clone: Clone,
  { name, current }: { name?: string; current?: NamedSession },
  options: SyncOptions,
): Promise<Done> {
  if (sharedRemote(clone)) await fetchAndMerge(clone, options)
  const all = readHandovers(await readMemory(clone))
  const own = all.filter((each) => isBy(each, clone.person))
  const handover = name ? handoverNamed(all, name, 'handover --cancel') : onlyOwn(own)
  const { data } = handover
  assertOpen(handover)
  if (!own.includes(handover)) throw new UserError(`Only ${handover.author} can cancel ${data.name}.`)
  await commitEvents(clone, `${data.name} cancelled`, [endingOf(clone, HANDOVER_CANCELLED, handover, current)])
  const isGone = await removeRef(clone, data.name, remoteOf(clone, handover), options)
  const unshared = await shareMemory(clone, options)
  return {
    json: { name: data.name, snapshot: data.snapshot, cancelled: true },
    text: [`Cancelled ${data.name} (was ${data.snapshot.slice(0, 12)}).`, unshared].filter(Boolean).join('\n'),
    incomplete: !isGone || unshared !== undefined,
  }
}
