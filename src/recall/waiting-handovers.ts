import type { Clone } from '../memory/clone.ts'
import { HANDOVER_TAKEN, type Handover, isRecent, isRecipient, readHandovers } from '../memory/handovers.ts'
import { savedCloneId } from '../memory/local.ts'
import { dayOf } from '../memory/paths.ts'
import { isBy } from '../memory/person.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { UserError } from '../util/errors.ts'

/** Which handovers concern this person in this clone. */

export const isThisClone = ({ repo }: Clone, id: string | undefined): boolean =>
  id !== undefined && id === savedCloneId(repo)

const isOnOffer = (clone: Clone, handover: Handover): boolean =>
  !handover.ended && isRecent(handover) && (handover.data.pushed || isThisClone(clone, handover.data.clone))

/** Those that name this person come first. */
export function waitingFor(clone: Clone, handovers: readonly Handover[]): Handover[] {
  const open = handovers.filter((handover) => isOnOffer(clone, handover))
  return [
    ...open.filter(({ data }) => data.to && isRecipient(data.to, clone.person)),
    ...open.filter(({ data }) => !data.to),
  ]
}

export const isTakenHere = (clone: Clone, { ended }: Handover): boolean =>
  ended?.type === HANDOVER_TAKEN && isThisClone(clone, ended.data.clone)

/** The handover that was last picked up onto this branch, if that was recently. */
export const lastTaken = (clone: Clone, handovers: readonly Handover[], branch?: string): Handover | undefined =>
  handovers
    .filter((each) => each.ended && isTakenHere(clone, each) && isRecent(each.ended) && each.ended.branch === branch)
    .sort((a, b) => (b.ended?.clock ?? 0) - (a.ended?.clock ?? 0))[0]

/** This person's handovers that someone else has lately picked up. */
export const takenFromSender = ({ person }: Clone, handovers: readonly Handover[]): Handover[] =>
  handovers.filter(
    (each) =>
      isBy(each, person) && each.ended?.type === HANDOVER_TAKEN && isRecent(each.ended) && !isBy(each.ended, person),
  )

export const describeTaken = ({ data, branch, ended }: Handover): string =>
  `${ended?.author} picked up your handover ${data.name}${branch ? ` of ${branch}` : ''} on ${dayOf(ended?.time ?? '')}.`

export const pickedUpHandovers = (clone: Clone, memory: Snapshot) =>
  takenFromSender(clone, readHandovers(memory)).map((handover) => ({
    name: handover.data.name,
    by: handover.ended?.author,
    time: handover.ended?.time,
    text: describeTaken(handover),
  }))

export function headline({ data, author, agent, branch, time }: Handover): string {
  const labels = [`from ${author}`, data.to && `for ${data.to}`, agent, branch && `on ${branch}`, dayOf(time)]
  return `${data.name} (${labels.filter(Boolean).join(', ')})${data.message ? `: ${data.message}` : ''}`
}

export function waitingHandovers(clone: Clone, memory: Snapshot) {
  const open = readHandovers(memory).filter((handover) => isOnOffer(clone, handover))
  const own = waitingFor(clone, open)
  return open.map((handover) => {
    const { author, branch = null, time, data } = handover
    const { name, to = null, message = null, pushed } = data
    return {
      name,
      from: author,
      to,
      message,
      branch,
      time,
      pushed,
      forYou: own.includes(handover),
      text: headline(handover),
    }
  })
}
export type WaitingHandover = ReturnType<typeof waitingHandovers>[number]

export const choices = (command: string, handovers: readonly Handover[]): string =>
  handovers.map((handover) => `  baton ${command} ${headline(handover)}`).join('\n')

/** By its name, its id or its session's name, or the start of one. One that is still open wins. */
export function handoverNamed(handovers: readonly Handover[], typed: string, command: string): Handover {
  const matching = handovers.filter(({ id, session, data }) =>
    [data.name, id, session].some((name) => name?.startsWith(typed.toLowerCase())),
  )
  const open = matching.filter(({ ended }) => !ended)
  const found = open[0] ?? matching[0]
  if (!found)
    throw new UserError(`There is no handover "${typed}".`, { hint: 'See those that wait with: baton status' })
  if (open.length < 2) return found
  throw new UserError(`"${typed}" matches ${open.length} handovers.`, { hint: choices(command, open) })
}

export function assertOpen({ data, ended }: Handover): void {
  if (!ended) return
  const how = ended.type === HANDOVER_TAKEN ? 'picked up' : 'cancelled'
  throw new UserError(`The handover ${data.name} was already ${how} by ${ended.author} on ${dayOf(ended.time)}.`)
}
