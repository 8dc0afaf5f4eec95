import { SUMMARY_BUDGET } from '../../summary.ts'
import type { Statement } from './statement.ts'
import { isExact, shareIn } from './terms.ts'
import { P } from './tune.ts'

/** Only this many of the most promising statements compete, so the cost of ranking does not grow with the session. */
const MAX_CONTENDERS = 300

/** In a session that says this little, even a thin remark is worth its line. */
const FEW = 20

interface Contender {
  said: Statement
  /** Its worth apart from its terms. */
  promise: number
  /** Its score when last worked out. Scores only fall, so this is an upper bound. */
  bound: number
}

/** A term matters if the session keeps coming back to it, and more if it is a name. */
function worthOfTerms(statements: readonly Statement[]): Map<string, number> {
  const counts = new Map<string, number>()
  const fromUser = new Set<string>()
  for (const { terms, speaker } of statements) {
    for (const term of terms) {
      counts.set(term, (counts.get(term) ?? 0) + 1)
      if (speaker === 'user') fromUser.add(term)
    }
  }
  for (const [term, count] of counts) {
    counts.set(
      term,
      Math.min(count, P.countCap) ** P.count * (isExact(term) ? P.exact : 1) * (fromUser.has(term) ? P.userTerm : 1),
    )
  }
  return counts
}

const repeats = (said: Statement, chosen: Statement) =>
  shareIn(said.terms, chosen.terms) >= P.repeat &&
  (said.section === chosen.section || said.section === 'Progress' || said.text.startsWith('Plan: '))

/** The statements worth keeping, best first: each is the one that adds most, for its length, to those before it. */
export function ranked(statements: readonly Statement[]): Statement[] {
  const worth = worthOfTerms(statements)
  const taken = new Map<string, number>()
  const voice = ({ turn, speaker }: Statement) => `${speaker}${turn}`
  const score = ({ said, promise }: Omit<Contender, 'bound'>) =>
    (promise *
      said.terms.reduce(
        (sum, term) => sum + (worth.get(term) ?? 0),
        said.section === 'Progress' || said.section === 'Context' ? 0 : P.base,
      ) **
        P.gain) /
    (1 + P.crowd * (taken.get(voice(said)) ?? 0))

  const leastTerms = statements.length > FEW ? 3 : 1
  const queue = statements
    .map((said, at): Contender => {
      const recency = 1 + P.recency * (at / statements.length) ** 2
      const promise =
        (said.weight * recency * (said.section === 'Goal' ? P.goal : said.section === 'Next steps' ? P.next : 1)) /
        (said.text.length + P.overhead) ** P.length
      return { said, promise, bound: score({ said, promise }) }
    })
    .filter(({ said }) => said.weight > 0 && (said.terms.length >= leastTerms || said.section !== 'Progress'))
    .sort((a, b) => a.bound - b.bound)
    .slice(-MAX_CONTENDERS)

  const chosen: Statement[] = []
  let size = 0
  for (let best = queue.pop(); best && size < SUMMARY_BUDGET * 1.1; best = queue.pop()) {
    const bound = score(best)
    if (bound < (queue.at(-1)?.bound ?? 0)) {
      queue.splice(queue.findLastIndex((other) => other.bound <= bound) + 1, 0, { ...best, bound })
      continue
    }
    const { said } = best
    if (chosen.some((other) => repeats(said, other))) continue
    chosen.push(said)
    size += said.text.length
    taken.set(voice(said), (taken.get(voice(said)) ?? 0) + 1)
    for (const term of said.terms) worth.set(term, (worth.get(term) ?? 0) * P.covered)
  }
  return chosen
}
