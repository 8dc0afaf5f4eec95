/** A title says what the work was: in the user's words where they say it, and else in the agent's. */
import { MAX_TITLE } from '../../conversation/summary.ts'
import { capitalised, clip, oneLine } from '../../util/text.ts'
import { LEANS_BACK, sentencesOf } from './sentences.ts'
import type { Statement } from './statement.ts'
import { shareIn, termsOf } from './terms.ts'

const POLITENESS =
  /^(?:(?:(?:can|could|would) (?:you|we)|please|pls|let['’]?s|i(?: would|['’]d)? (?:want|like|need)(?: you)? to|we (?:need to|should(?! be))|help me(?: to)?|also|now|just|work on:|implement the plan:(?: implementation plan:)?),? )+/i
/** What these point at is not in the title. */
const POINTS_ELSEWHERE =
  /\b(?:this|these|that|those|it|them|here|following|above|below|attached)\b|https?:|^[/@$<[]|[:：]$/i
const COMMIT_LABEL = /^Commit(?: \w+)?: (?:\[[^\]]*\] ?|[^\p{L}\p{N}`]+)?(?:(\w+)(?:\(([^)]*)\))?!?: )?/u
/** Commits that tidy up after the work, and are not the work. */
const TIDIES =
  /^(?:merge|wip|init(?:ial)?|bump|format|lint|typo|address|revert|release)\b|\b(?:review|feedback|lint|typos?)\b/i
const MINOR_TYPES = /^(?:chore|style|test|docs|ci|build)$/

/** A session that says this little is about its opening words, or else any remark may have to serve. */
const FEW = 8

const firstSentence = (text: string) => (sentencesOf(text)[0] ?? '').replace(/(?<=.)[.。!]$/, '')

/** "docs/plans/2026-03-01-retry-uploads.md" is about "retry uploads". */
const nameOfDocument = (_path: string, name: string) => name.replace(/^[\d-]+/, '').replace(/[-_]/g, ' ')

/** Without politeness, addresses and the folders of paths, which would fill a title and say nothing. */
function briefly({ text }: Statement): string {
  const [, command, words = ''] = /^(?:\/(?:[\w-]+:)?([\w-]+):? )?(.*)/s.exec(text) ?? []
  const sentence = firstSentence(words)
  const bare = sentence
    .replace(POLITENESS, '')
    .replace(/https?:\S{0,200}\/(?:pull|issues|discussions)\/(\d+)\S*/g, '#$1')
    .replace(/(?:^|(?<= ))\S{0,200}?(?<![^/ ])(\d{4}-\d\d-\d\d-[\w-]+)\.md\b/g, nameOfDocument)
  const short =
    bare.length > MAX_TITLE ? bare.replace(/(?<=^|[ `])[@~]?[\w./-]*\/(?=[\w-]+\.\w)| \([^()]*\)/g, '') : bare
  if (command) return `${command}: ${short}`
  return POLITENESS.test(sentence) ? capitalised(short.replace(/\?$/, '')) : short
}

function saysWhat(said: Statement): boolean {
  const request = briefly(said)
  const isWish = said.role === 'request' && (said.confidence ?? 0) >= 0.3
  return isWish && request.length <= MAX_TITLE && !POINTS_ELSEWHERE.test(request) && termsOf(request).length > 0
}

/** How much of the session's talk is about the text's terms. */
function centralityIn(statements: readonly Statement[]): (text: string) => number {
  const counts = new Map<string, number>()
  for (const { terms } of statements) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
  return (text) => {
    const terms = termsOf(text)
    return terms.reduce((sum, term) => sum + Math.log(1 + (counts.get(term) ?? 0)), 0) / (terms.length + 3)
  }
}

interface Offer {
  text: string
  promise: number
}

function commitOffers(statements: readonly Statement[]): Offer[] {
  const commits = statements.filter(({ section, role }) => section === 'Context' && role === 'done')
  return commits.map(({ text }, index) => {
    const [label = '', type = '', scope = ''] = COMMIT_LABEL.exec(text) ?? []
    const subject = text.slice(label.length)
    const isScopeNews = /^[a-z]/i.test(scope) && shareIn(termsOf(scope), termsOf(subject)) < 1
    const kind = TIDIES.test(subject) || termsOf(subject).length < 2 ? 0.25 : MINOR_TYPES.test(type) ? 0.8 : 1
    const told = type === 'fix' && termsOf(subject).length < 4 && !/^fix/i.test(subject) ? `fix ${subject}` : subject
    return {
      text: isScopeNews ? `${scope}: ${told}` : capitalised(told),
      promise: 3 * kind * (type === 'feat' ? 1.25 : 1) * (index === 0 ? 1.15 : 1),
    }
  })
}

function promiseOf({ speaker, role, turn, section, isLead }: Statement, firstTurn: number | undefined): number {
  if (section === 'Context') return role === 'request' ? 4 : 0
  if (speaker === 'agent') return role === 'done' || role === 'decision' ? (isLead ? 1.1 : 0.55) : isLead ? 0.6 : 0.3
  if (turn === firstTurn) return role === 'request' ? 1.3 : section === 'Goal' ? 1 : 0.5
  return role === 'request' || role === 'decision' ? 0.8 : 0.4
}

/** What was asked, planned or reported. Only what a title has room for counts. */
function spokenOffers(statements: readonly Statement[]): Offer[] {
  return statements.flatMap((said) => {
    const promise = promiseOf(said, statements[0]?.turn)
    if (promise < 0.5 && statements.length > FEW) return []
    const whole = briefly(said).replace(
      /^(?:I(?:['’]ve| have)? (?:successfully |also |now )?(?=\w+ed )|(?:Summary|Plan|Done|Change|Chose): )/,
      '',
    )
    const text = clip(whole, MAX_TITLE)
    const factors = [
      text !== whole && 0.85,
      (POINTS_ELSEWHERE.test(text) || LEANS_BACK.test(text)) && 0.6,
      termsOf(text).length < 3 && 0.6,
      /^`|:\d|\blines? \d/i.test(text) && 0.6,
    ]
    return {
      text: said.speaker === 'agent' ? capitalised(text) : text,
      promise: factors.reduce((all: number, one) => all * (one || 1), promise),
    }
  })
}

export function titleOf(statements: readonly Statement[]): string {
  const plain = statements.find((said) => said.section === 'Goal' && saysWhat(said))
  if (plain) return oneLine(briefly(plain))
  const commits = commitOffers(statements)
  const opening = statements.find(({ section }) => section === 'Goal')
  if (opening && opening.terms.length > 0 && commits.length === 0 && statements.length <= FEW)
    return oneLine(briefly(opening))
  const centrality = centralityIn(statements)
  const offers = [...commits, ...spokenOffers(statements)]
  const scored = offers.map(({ text, promise }) => ({ text, score: promise * (1 + centrality(text)) }))
  return oneLine(scored.sort((a, b) => b.score - a.score)[0]?.text ?? '') || 'Untitled session'
}
