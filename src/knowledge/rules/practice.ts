/** The words that any team has for how it works, as against what it builds. A request without one is seldom a rule. */
import { wordingOf } from '../../distill/topics.ts'
import { stem } from '../../util/stem.ts'

/** People say one thing in many words, so each of these counts as the first of its line. */
const SYNONYMS = [
  'test テスト 测试',
  'documentation doc document readme docstring ドキュメント 文档',
  'reply respond',
  'duplicate dedupe replicate reuse reimplement reinvent',
  'ticket todo backlog',
  'separate individual individually atomic atomically granular meaningful',
  'discuss brainstorm',
  'subagent sub-agent delegate',
  'lint linter',
  'unused deprecate',
  'concise brief short terse succinct',
].map((line) => line.split(' '))

const TELLING = `documentation reply duplicate ticket discuss subagent lint unused tdd e2e coverage mock regression changelog draft
  sha squash semver milestone assignee typecheck typed spelling convention idiomatic hardcode emoji 文体 口調 敬語`
/** These also come up in any task, so sharing one does not make two requests alike. */
const BROAD = `test separate concise fixture version label format formatter style consistent helper library dependency logging
  logger framework compatibility plan together parallel screenshot`

const FIRST_WORDS = new Map(SYNONYMS.flatMap(([first = '', ...rest]) => rest.map((word) => [stem(word), first])))

/** "Issue" is also any trouble, so it is a ticket only where it is filed. */
const FILED_ISSUE = /(?<=\b(?:create|file|log|open|raise) (?:[\w-]+ ){0,2})(?:sub-)?issues?\b/gi

export const inCommonWords = (clause: string): string =>
  clause
    .replace(FILED_ISSUE, 'ticket')
    .replace(/\b(?:pull|merge) requests?\b/gi, 'PR')
    .replace(
      /(?<![\w./`@-])[a-z]+(?:-[a-z]+)?(?![\w/`-]|\.\w)/gi,
      (word) => FIRST_WORDS.get(stem(word.toLowerCase())) ?? word,
    )

const termsIn = (words: string) => new Set(wordingOf(words).terms)
/** These share a stem with a word of any program, such as "log" or "type". */
const LOOKALIKES = termsIn('log type')
const PRACTICES = termsIn(`${TELLING} ${BROAD}`)
const THEMES = termsIn(TELLING)
const SPELT_OUT =
  /\b(?:logging|logger|(?:strong\w*|strict\w*) typ\w+|typed|type[- ]?(?:safe\w*|hints?|annotations?))\b/i

/** The terms of a clause that name a practice. */
export const practicesIn = (clause: string, terms: readonly string[]): string[] =>
  terms.filter((term) => PRACTICES.has(term) && (!LOOKALIKES.has(term) || SPELT_OUT.test(clause)))

export const isTheme = (practice: string): boolean => THEMES.has(practice)

const GIT_CHORES = termsIn('commit push pr merge rebase branch amend review')
const ORDERING = termsIn('first before after always each every only')

/** A chore becomes a practice when it is forbidden or given its time, as in "branch first". */
export const governsChore = (terms: readonly string[], forbids: boolean): boolean =>
  terms.some((term) => GIT_CHORES.has(term)) && (forbids || terms.some((term) => ORDERING.has(term)))
