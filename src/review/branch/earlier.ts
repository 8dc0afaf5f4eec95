import { posix } from 'node:path'
import type { Decision } from '../../memory/decisions.ts'
import { groupBy } from '../../util/collections.ts'

/** Which earlier decisions a change runs into. Pure. */

export interface Concern {
  decision: Decision
  /** The symbol or the file that ties it to the change. */
  through: string
}

/** An identifier of several words, which prose does not hold by chance. */
const SYMBOL = /\b[A-Za-z][a-z\d]+(?:[A-Z][A-Za-z\d]+|_[A-Za-z\d]+)\w*/g
const symbolsIn = (text: string) => new Set(text.match(SYMBOL))

const WEIGHT = { recorded: 2, symbol: 1, namedFile: 0.5 }
/** What a file weighs is split among its decisions, so sharing only a file that everyone edits falls below this. */
const MIN_WEIGHT = 0.25

/** The likeliest to matter first. `touched` is the code that the change removes or reaches into. */
export function concerning(
  earlier: readonly Decision[],
  filesOf: (decision: Decision) => readonly string[],
  change: { files: readonly string[]; touched: () => readonly string[] },
): Concern[] {
  const changed = new Set(change.files)
  const byName = new Map(change.files.map((file) => [posix.basename(file), file]))
  const near = earlier.flatMap((decision) => {
    const said = `${decision.text} ${decision.why ?? ''}`
    const named = (said.match(/[\w./-]+\.\w+/g) ?? []).flatMap((path) => {
      const file = byName.get(posix.basename(path))
      return file?.endsWith(path) ? file : []
    })
    const shared = filesOf(decision).filter((file) => changed.has(file))
    return named.length + shared.length > 0 ? { decision, said, named, shared } : []
  })
  if (near.length === 0) return []

  const touched = symbolsIn(change.touched().join('\n'))
  const crowds = groupBy(
    near.flatMap(({ shared }) => shared),
    (file) => file,
  )
  const crowdOn = (file = '') => crowds.get(file)?.length ?? Number.POSITIVE_INFINITY
  return near
    .map(({ decision, said, named, shared }) => {
      const symbols = [...symbolsIn(said)].filter((symbol) => touched.has(symbol))
      const [quietest] = shared.sort((a, b) => crowdOn(a) - crowdOn(b))
      const weight =
        (decision.inferred ? 0 : WEIGHT.recorded) +
        symbols.length * WEIGHT.symbol +
        (named.length > 0 ? WEIGHT.namedFile : 0) +
        1 / crowdOn(quietest)
      return { decision, through: symbols[0] ?? named[0] ?? quietest ?? '', weight }
    })
    .filter(({ weight }) => weight >= MIN_WEIGHT)
    .sort((a, b) => b.weight - a.weight)
}
