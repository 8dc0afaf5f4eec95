import { posix } from 'node:path'
import { termsOf } from '../../knowledge/wording.ts'
import type { Decision } from '../../memory/decisions.ts'
import { groupBy } from '../../util/collections.ts'

/** Which earlier decisions a change runs into. Pure. */

/** A decision with the files that it concerns, and the paths that its words name. */
export interface Placed {
  decision: Decision
  files: readonly string[]
  paths: readonly string[]
}

const wordsOf = ({ text, why = '' }: Decision) => `${text} ${why}`
const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1)

/** Gives the decisions that may concern some files, in the order of `all`. It is made once for any number of reviews. */
export function indexByFile(all: readonly Decision[], filesOf: (decision: Decision) => readonly string[]) {
  const placed = all.map((decision): Placed => {
    const paths = /\w\.\w/.test(wordsOf(decision)) ? wordsOf(decision).match(/(?<![\w./-])[\w./-]+\.\w+/g) : undefined
    return { decision, files: filesOf(decision), paths: paths ?? [] }
  })
  return (changed: readonly string[]): Placed[] => {
    const [files, names] = [new Set(changed), new Set(changed.map(nameOf))]
    return placed.filter(
      (each) => each.files.some((file) => files.has(file)) || each.paths.some((path) => names.has(nameOf(path))),
    )
  }
}

/** An identifier of several words, which prose does not hold by chance. */
const SYMBOL = /\b[A-Za-z][a-z\d]+(?:[A-Z][A-Za-z\d]+|_[A-Za-z\d]+)\w*/g
export const symbolsIn = (text: string): Set<string> => new Set(text.match(SYMBOL))

export const sharedTerms = (text: string, terms: readonly string[]): number =>
  termsOf(text).filter((term) => terms.includes(term)).length

/** A commit of more files than this says little of which one its decisions are about. */
const FEW_FILES = 2
const MIN_SHARED_TERMS = 2
const MIN_SHARED_PART = 0.15

const isOnSubject = ({ text }: Decision, subject: readonly string[]) =>
  sharedTerms(text, subject) >= Math.max(MIN_SHARED_TERMS, MIN_SHARED_PART * termsOf(text).length)

const WEIGHT = { recorded: 2, symbol: 1, namedFile: 0.5, subject: 0.5 }
/** A file weighs less the more decisions it has and the more files change, so sharing only a busy one falls below this. */
const MIN_WEIGHT = 0.25

/**
 * The likeliest to matter first, each with the symbol or the file that ties it to the change.
 * `touchedCode` is what the change removes or reaches into, and `subjects` what its commits say that it does.
 */
export function concerning(
  near: readonly Placed[],
  changed: readonly string[],
  touchedCode: string,
  subjects: string,
): (Decision & { through: string })[] {
  const [isChanged, touched, subject] = [new Set(changed), symbolsIn(touchedCode), termsOf(subjects)]
  const crowds = groupBy(
    near.flatMap(({ files }) => files),
    (file) => file,
  )
  const crowdOn = (file = '') => crowds.get(file)?.length ?? Number.POSITIVE_INFINITY
  return near
    .flatMap(({ decision, files, paths }) => {
      const named = changed.find((file) => paths.some((path) => `/${file}`.endsWith(`/${posix.normalize(path)}`)))
      const [quietest] = files.filter((file) => isChanged.has(file)).sort((a, b) => crowdOn(a) - crowdOn(b))
      const file = named ?? quietest
      const symbols = [...symbolsIn(wordsOf(decision))].filter((symbol) => touched.has(symbol))
      const weight =
        (decision.inferred ? 0 : WEIGHT.recorded) +
        symbols.length * WEIGHT.symbol +
        (named ? WEIGHT.namedFile : 0) +
        (isOnSubject(decision, subject) ? WEIGHT.subject : 0) +
        (files.length <= FEW_FILES ? 1 / crowdOn(quietest) / Math.sqrt(changed.length) : 0)
      return file && weight >= MIN_WEIGHT ? { weight, found: { ...decision, through: symbols[0] ?? file } } : []
    })
    .sort((a, b) => b.weight - a.weight)
    .map(({ found }) => found)
}
