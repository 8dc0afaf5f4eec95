import { readAmendments } from '../memory/amendments.ts'
import type { Clone } from '../memory/clone.ts'
import { findById, type IdMatch, targetsOf } from '../memory/forget/find-by-id.ts'
import { findByWords } from '../memory/forget/find-by-words.ts'
import { MIN_PART_LENGTH, Phrase } from '../memory/forget/phrase.ts'
import { quotable, withoutQuotes } from '../memory/forget/quotes.ts'
import { sessionTarget, type Target, tombstonesFor } from '../memory/forget/targets.ts'
import { readTombstones } from '../memory/forget/tombstone.ts'
import { historyScope, type Scope, tipScope } from '../memory/forget/versions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { knownSessions } from '../sessions/known.ts'
import { UserError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'

/** Works out what `baton forget` was asked to forget. */

export const ALREADY_FORGOTTEN = 'forgotten record'
const SHOWN_MATCHES = 20

export interface Meant {
  targets: Target[]
  /** Set if they were found by their words. */
  phrase?: Phrase
  /** It is more than one record, or more than the user may expect, so it is shown before anything is done. */
  needsPreview: boolean
}

export const describeTarget = ({ kind, id, text }: Target): string =>
  `${kind} ${oneLine(id)}${text && `: ${clip(text, 160)}`}`

export const listTargets = (targets: readonly Target[], limit = Number.POSITIVE_INFINITY): string[] => [
  ...targets.slice(0, limit).map((target) => `  ${describeTarget(target)}`),
  ...(targets.length > limit ? [`  and ${targets.length - limit} more`] : []),
]

export const severalMatches = (typed: string, targets: readonly Target[], hint: string): UserError =>
  new UserError(
    [`"${oneLine(typed)}" matches ${targets.length} records:`, ...listTargets(targets, SHOWN_MATCHES)].join('\n'),
    { hint: `Nothing was forgotten. ${hint}` },
  )

export const nothingMatches = (typed: string, forPurge: boolean): UserError =>
  new UserError(`Nothing in the memory matches "${oneLine(typed)}".`, {
    hint: `Give a session's name, an id or some of the text. If a teammate has just added it, run \`baton sync\` first.${forPurge ? '' : ' With --purge, the history is searched too.'}`,
  })

/** What has an id that starts with what was typed. A session that is still only a transcript here counts too. */
async function idMatches(clone: Clone, memory: Snapshot, typed: string, history?: () => Scope): Promise<IdMatch[]> {
  const sessions = (await knownSessions(clone, memory)).flatMap((session) =>
    [session.name, session.id].map((matched) => ({ matched, target: sessionTarget(session, session.stored?.title) })),
  )
  const tombstones = readTombstones(memory)
  const forgotten = tombstones.flatMap((tombstone) => {
    const target = { kind: ALREADY_FORGOTTEN, id: tombstone.id, text: '', tombstones: [tombstone], says: [] }
    return [tombstone.id, tombstone.source ?? []].flat().map((matched) => ({ matched, target }))
  })
  const isMeant = ({ matched }: IdMatch) =>
    typed.length >= MIN_PART_LENGTH ? matched.startsWith(typed) : matched === typed
  const [named, gone] = [sessions.filter(isMeant), forgotten.filter(isMeant)]
  if (typed.length < MIN_PART_LENGTH || named.some(({ matched }) => matched === typed)) return [...named, ...gone]

  let stored = findById(tipScope(memory), typed)
  // What was hidden earlier is whole only in the history.
  const mayBeInHistory = stored.length + named.length === 0 || tombstones.some(({ purged }) => !purged)
  if (history && mayBeInHistory && /^[0-9a-f]+$|^\w+[-/]\S+$/.test(typed)) {
    const holders = gone.flatMap(({ target }) => target.tombstones[0]?.session ?? [])
    stored = [...stored, ...findById(history(), typed, holders)]
  }
  const covered = new Set(stored.flatMap(({ target }) => target.tombstones.map(({ id }) => id)))
  return [...named, ...stored, ...gone.filter(({ matched, target }) => matched !== target.id || !covered.has(matched))]
}

/** Someone who types a record's whole text means that record. A purge then takes its quotes out of other records. */
function narrowed(found: readonly Target[], phrase: Phrase, forPurge: boolean): Target[] {
  const whole = found.filter(({ says }) => says.some((text) => phrase.isAllOf(text)))
  if (whole.length === 0) return [...found]
  const quotes = quotable(whole.flatMap(({ says }) => says))
  const onlyQuotes = ({ id, tombstones: [first], says }: Target) =>
    first?.id === id &&
    !first.session &&
    says.length > 0 &&
    says.every((text) => !phrase.isIn(withoutQuotes(text, quotes)))
  return found.filter((target) => whole.includes(target) || (forPurge && !onlyQuotes(target)))
}

/** An older release does not know that a correction goes with its item, so each gets a tombstone of its own. */
function withAmendments(memory: Snapshot, targets: readonly Target[]): Target[] {
  const { amendments } = readAmendments(memory)
  return targets.map((target) => {
    const ids = new Set(target.tombstones.map(({ id }) => id))
    const own = amendments.filter(({ data }) =>
      [data.target, data.holder ?? '', ...data.aliases].some((id) => ids.has(id)),
    )
    return { ...target, tombstones: [...target.tombstones, ...tombstonesFor(...own.map(({ id }) => id))] }
  })
}

/**
 * A whole id names one thing. Anything else is looked for both as words and as the start of an id, and is refused if
 * it is both. A plain word such as "swift" is taken as words even if a session's name starts with it.
 */
export async function findMeant(clone: Clone, memory: Snapshot, typed: string, forPurge: boolean): Promise<Meant> {
  let past: Scope | undefined
  const history = () => {
    past ??= historyScope(memory)
    return past
  }
  const forgotten = memory.forgotten()
  const marked = (targets: readonly Target[]) =>
    withAmendments(memory, targets).map((target) =>
      forgotten.has(target.id) ? { ...target, kind: ALREADY_FORGOTTEN } : target,
    )

  const matches = typed ? await idMatches(clone, memory, typed, forPurge ? history : undefined) : []
  const exact = matches.filter(({ matched }) => matched === typed)
  const byId = targetsOf(exact.length > 0 ? exact : matches)
  const phrase = new Phrase(typed)
  const byWords = exact.length > 0 ? [] : findByWords(forPurge ? history() : tipScope(memory), phrase)
  const isPlainWord = exact.length === 0 && /^\p{L}+$/u.test(typed)
  // The memory's own commit messages cite ids.
  const records = byWords.filter(({ kind }) => kind !== 'commit message')
  if (byId.length === 0 || (isPlainWord && records.length > 0)) {
    const targets = marked(narrowed(byWords, phrase, forPurge))
    return { targets, phrase, needsPreview: targets.length > 1 || targets[0]?.kind === 'artifact' }
  }
  const rivals = records.filter(({ tombstones }) => !byId.some(({ id }) => id === tombstones[0]?.session))
  if (byId.length + rivals.length > 1) {
    throw severalMatches(typed, [...byId, ...rivals], 'Run it again with the name or id of one.')
  }
  const { kind } = byId[0] ?? {}
  return { targets: marked(byId), needsPreview: kind === 'workflow' || (kind === 'session' && isPlainWord) }
}
