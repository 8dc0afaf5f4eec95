import { refreshLinks } from '../capture/refresh-links.ts'
import type { AmendmentData } from '../memory/amendments.ts'
import type { Clone } from '../memory/clone.ts'
import { DEAD_END_LABEL, isDeadEnd } from '../memory/dead-ends.ts'
import type { Actor, NewEvent } from '../memory/event.ts'
import { readMemory } from '../memory/intake.ts'
import { actorOf, newEvent } from '../memory/mint.ts'
import { ITEM_CONFIRMED, ITEM_CORRECTED, ITEM_RETIRED, MEMORY_LINE_REMOVED } from '../memory/recorded.ts'
import type { NamedSession } from '../sessions/current.ts'
import { UsageError, UserError } from '../util/errors.ts'
import { findItem } from './find-item.ts'
import { type Inspected, inspect } from './inspect.ts'
import { isDecisionOrDeadEnd, sectionOf } from './items.ts'
import { record, storable } from './record.ts'
import { lineOfRule, ruleOfLine } from './rules/rule.ts'
import { shortId, stillHolds } from './standing/standing.ts'

/** Putting one item right. Each change is an event beside the item, which itself is never edited. */

export interface Outcome extends Inspected {
  /** False if the item was already as asked. */
  isChanged: boolean
}

async function lookUp(clone: Clone, typed: string): Promise<Inspected> {
  const memory = await readMemory(clone)
  return inspect(clone, memory, findItem(clone, memory, typed))
}

function amendment(actor: Actor, type: string, { item }: Inspected, more: Partial<AmendmentData>): NewEvent {
  const { id: target, aliases, inferred, session } = item
  const data: AmendmentData = {
    target,
    aliases,
    holder: inferred ? session : undefined,
    section: sectionOf(item),
    ...more,
  }
  return newEvent(actor, type, data)
}

/** A memory line is also removed and added in the released way, so that every clone's MEMORY.md follows. */
const removals = (actor: Actor, { line }: Inspected): NewEvent[] =>
  line?.standing.map(({ id }) => newEvent(actor, MEMORY_LINE_REMOVED, { target: id })) ?? []

function newLine(actor: Actor, { line }: Inspected, text: string): NewEvent | undefined {
  const last = line?.versions.at(-1)
  return last && newEvent(actor, last.type, { ...last.data, text })
}

/** A dead end keeps its label, and a rule its paths unless the new words give others. */
function inFormOf({ item, now, line }: Inspected, words: string): string {
  if (isDeadEnd(item) && !words.startsWith(DEAD_END_LABEL)) return DEAD_END_LABEL + words
  const keepsPaths = line && ruleOfLine(words).paths.length === 0
  return keepsPaths ? lineOfRule({ text: words, paths: ruleOfLine(now.text).paths }) : words
}

/** The commit's message names the item by its id alone, so that a purge of the item finds no copy there. */
async function store(clone: Clone, verb: string, before: Inspected, events: NewEvent[]): Promise<Outcome> {
  const { item } = before
  await record(clone, events, `${isDecisionOrDeadEnd(item) ? 'decision' : 'memory'}: ${verb} ${item.id}`)
  await refreshLinks(clone)
  return { ...(await lookUp(clone, item.id)), isChanged: true }
}

export async function correct(
  clone: Clone,
  id: string,
  typed: { text: string; why?: string },
  session?: NamedSession,
): Promise<Outcome> {
  const words = storable(clone, typed.text, 'The correction')
  const why = typed.why === undefined ? undefined : storable(clone, typed.why, 'The reason')
  const before = await lookUp(clone, id)
  const { now } = before
  if (why && !isDecisionOrDeadEnd(now)) {
    throw new UsageError(
      `Only a decision or a dead end has a reason, and ${shortId(now.id)} is under ${now.section}.`,
      {
        hint: 'Put it in the text.',
      },
    )
  }
  if (now.retired) {
    throw new UserError(`${shortId(now.id)} was retired by ${now.retired.author}.`, {
      hint: `To bring it back first: baton confirm ${shortId(now.id)}`,
    })
  }
  const text = inFormOf(before, words)
  if (text === now.text && (why ?? now.why) === now.why) return { ...before, isChanged: false }
  const actor = actorOf(clone, session)
  const added = newLine(actor, before, text)
  const event = amendment(actor, ITEM_CORRECTED, before, added ? { successor: added.id } : { text, why })
  return store(clone, 'correct', before, [event, ...removals(actor, before), ...(added ? [added] : [])])
}

export async function retire(clone: Clone, id: string, reason?: string, session?: NamedSession): Promise<Outcome> {
  const why = reason === undefined ? undefined : storable(clone, reason, 'The reason')
  const before = await lookUp(clone, id)
  if (before.now.retired) return { ...before, isChanged: false }
  const actor = actorOf(clone, session)
  return store(clone, 'retire', before, [amendment(actor, ITEM_RETIRED, before, { why }), ...removals(actor, before)])
}

/** Says that the item is right and holds today, whatever retired it or git makes of it. */
export async function confirm(clone: Clone, id: string, session?: NamedSession): Promise<Outcome> {
  const before = await lookUp(clone, id)
  const { item, now, amendments, line } = before
  const isRetired = (decision: { id: string }) => amendments.retirementsOf(decision).length > 0
  if (now.state === 'superseded' && now.by && !isRetired({ id: now.by })) {
    throw new UserError(`${shortId(now.id)} is superseded by ${shortId(now.by)}, which has not been retired.`, {
      hint: `If that one is wrong, first run: baton retire ${shortId(now.by)}`,
    })
  }
  const ended = [...amendments.retirementsOf(now), ...amendments.supersedersOf(now).filter(isRetired)]
  const isDoubted = now.state === 'elsewhere' || now.state === 'files-gone' || !stillHolds(now)
  const actor = actorOf(clone, session)
  const added = line?.removal && newLine(actor, before, now.text)
  const event = amendment(actor, ITEM_CONFIRMED, before, {
    replaces: ended.map((each) => each.id),
    state: isDoubted && ended.length === 0 ? now.state : now.confirmed?.overrules,
    successor: added?.id,
    items: now.inferred ? [{ id: item.id, text: item.text, inferred: true }] : undefined,
  })
  return store(clone, 'confirm', before, [event, ...(added ? [added] : [])])
}
