/** Turns a request, a commit's subject or a report into the words of a title. */
import { MAX_TITLE } from '../../../conversation/summary.ts'
import { capitalised } from '../../../util/text.ts'
import { sentencesOf } from '../sentences.ts'
import { shareIn, termsOf } from '../terms.ts'

const POLITENESS =
  /^(?:(?:(?:can|could|would) (?:you|we)|please|pls|let['’]?s|i(?: would|['’]d)? (?:want|like|need)(?: you)? to|(?:we )?need to:?|we (?:want to|should(?! be))|(?:your|the) (?:task|job|goal) is to|help me(?: to)?|go ahead and|i think(?: that)?|take a look at:|also|now|just|next|work on:|implement the plan:(?: implementation plan:)?),? )+/i
/** How an agent opens what it will do, or has done. */
const SELF_REFERENCE =
  /^(?:(?:I['’]ll|I will|I['’]m going to|Let me)(?: help you(?: to)?| first| now)? |I(?:['’]ve| have|['’]m)? (?:successfully |also |now )?(?=\w+(?:ed|ing) )|Successfully |(?:The|This) (?:fix|changes?|PR) (?=adds? )|Based on [^,]{3,80}, |(?:Summary(?: of [Cc]hanges)?|Plan|Done|Change|Chose)(?::| [-–—]) )/
const PLAN_LABEL = /^(?:(?:implementation )?plan|task)(?::| [-–—]) |(?::| [-–—])? (?:implementation )?plan$/gi
const SUBJECT_LABEL = /^(?:\[[^\]]*\] ?|[^\p{L}\p{N}`]+)?(?:(\w+)(?:\(([^)]*)\))?!?: )?/u
/** Without one of these, "fix: stale totals" would become a title that names only the fault. */
const IMPERATIVE =
  /^(?:add|address|align|allow|apply|avoid|change|clear|convert|correct|disable|don't|drop|eliminate|emit|enable|ensure|exclude|fall|filter|fix|force|guard|handle|hide|ignore|improve|include|keep|limit|make|move|only|pass|preserve|prevent|reduce|reject|remove|rename|render|replace|require|reset|resolve|respect|restore|return|revert|set|show|skip|stop|strip|support|switch|throw|treat|update|use|validate|wire|wrap|\w+i[sz]e)\b|^\W/i
const CONVENTIONAL = /^(?:feat|fix|chore|style|test|docs|ci|build|refactor|perf|wip|cleanup|debug)$/i

/** "docs/plans/2026-03-01-retry-uploads.md" is about "retry uploads". */
const nameOfDocument = (_path: string, name: string) => name.replace(/^[\d-]+/, '').replace(/[-_]/g, ' ')

/** The first sentence, without the addresses that would fill a title and say nothing. */
const firstSentence = (text: string) =>
  (sentencesOf(text)[0] ?? '')
    .replace(/(?<=.)[.。!]$/, '')
    .replace(/https?:\S{0,200}\/(?:pull|issues|discussions)\/(\d+)\S*/g, '#$1')
    .replace(/(?:^|(?<= ))\S{0,200}?(?<![^/ ])(\d{4}-\d\d-\d\d-[\w-]+)\.md\b`?/g, nameOfDocument)

/** A name such as `list_sensors` keeps its case. */
export const withCapital = (text: string) => (/^\p{Ll}+(?:-\p{Ll}+)*[ ,]/u.test(text) ? capitalised(text) : text)

export function requestAsTitle(text: string): string {
  const [, command, words = ''] = /^(?:\/(?:[\w-]+:)?([\w-]+)(?::? |$))?(.*)/s.exec(text) ?? []
  const sentence = firstSentence(words)
  const bare = sentence.replace(POLITENESS, '')
  if (command) return bare ? `${command}: ${bare}` : text
  return bare === sentence ? bare : withCapital(bare.replace(/\?$/, ''))
}

export const replyAsTitle = (text: string): string => withCapital(firstSentence(text).replace(SELF_REFERENCE, ''))

export const headingAsTitle = (text: string): string => replyAsTitle(text.replace(PLAN_LABEL, ''))

/** The "feat" of "feat(billing): retry invoices", or nothing. */
export const typeOfSubject = (subject: string): string =>
  CONVENTIONAL.exec(SUBJECT_LABEL.exec(subject)?.[1] ?? '')?.[0].toLowerCase() ?? ''

/** A commit's type goes, and its scope stays where the rest does not name it. */
export function subjectAsTitle(subject: string): string {
  const [label = '', name = '', ownScope] = SUBJECT_LABEL.exec(subject) ?? []
  const scope = ownScope ?? (CONVENTIONAL.test(name) ? '' : name)
  const rest = subject.slice(label.length)
  const told = name === 'fix' && !IMPERATIVE.test(rest) ? `Fix: ${rest}` : rest
  const isScopeNews = /^[a-z]\D*$/i.test(scope) && shareIn(termsOf(scope), termsOf(rest)) < 1
  return isScopeNews && told === rest && scope.length + told.length + 2 <= MAX_TITLE
    ? `${scope}: ${told}`
    : withCapital(told)
}

/** What these point at is not in the title. */
export const POINTS_ELSEWHERE =
  /\b(?:this|these|that|those|it|them|here|following|above|below|attached)\b|https?:|^[/@$<[]|[:：]$/i

/** Words of the daily round, and of the headings of any report. */
const ROUTINE = new Set(
  termsOf(`test fail failure lint linter error warning build ci CI pr PR PRs review comment feedback finding address coderabbit
  CodeRabbit copilot branch local main commit push merge conflict resolve task plan phase remain last latest uncommitted npm
  pnpm bun mise severity low medium minor two three four result key analysis additional situation progress status overview
  solution root cause create double final design context relevant understand read start skill tool load bug document`),
)

/** How many of the terms would not suit just any session. */
export const countSpecific = (terms: readonly string[]): number =>
  terms.filter((term) => !ROUTINE.has(term) && !/^`\d\d?$/.test(term)).length
