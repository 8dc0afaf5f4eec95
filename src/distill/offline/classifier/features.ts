/** What the classifier sees of a sentence: its words, its shape and where it stands. */
import type { Candidate, Source } from '../candidates.ts'
import { memoised } from '../memoised.ts'
import { steps } from './scorer.ts'
import { themeOf } from './themes.ts'

const MAX_TOKENS = 60

/** A code span, a quotation, a URL, a word or a name, a run of Chinese, Japanese or Korean, or a telling mark. */
const TOKEN =
  /`[^`]*`|"[^"]*"|https?:\S+|[\u3040-\ud7af]+|[\w\u00c0-\u1fff]+(?:['’./-][\w\u00c0-\u1fff]+)*(?:\(\))?|[:;,?(—→]/g
const UNSPACED = /^[\u3040-\ud7af]/
const IDENTIFIER = /^`|[a-z][A-Z]|[_./(]\w|\(\)/

/** Words that do the same job share a weight, so that a rare one profits from the examples of a common one. */
const KINDRED = new Map(
  Object.entries({
    REASON: 'because since porque parce weil perché потому',
    PURPOSE: 'so avoid avoids avoiding prevent prevents preventing ensure ensures eliminates eliminating',
    CONTRAST: 'instead rather favor favour statt lugar vez plutôt lieu invece вместо',
    SWAP: 'replace replaces replaced replacing switch switches switched switching migrate migrated consolidate consolidated',
    KEEP: 'keep keeps kept keeping stay stays remain remains preserve preserves preserved',
    USE: 'use uses used using',
    POLICY:
      'only always never default defaults longer intentionally deliberately explicit explicitly niemals immer nunca siempre sempre jamais toujours никогда всегда',
    CHECK: 'test tests testing spec coverage assertion assertions lint fixture fixtures',
    PROSE: 'docs doc documentation readme comment comments typo wording section',
    CHORE: 'commit committed push pushed pr branch merge merged worktree',
    POINTER: 'it this that these those they them both',
    HEDGE: 'would could might may should probably maybe perhaps if',
    ADVICE:
      "suggest suggested suggestion recommend recommended recommendation consider proposed propose option either i'd",
    PAST: 'was were previously had did',
    FAULT: 'caused causes causing cause bug issue problem broke broken failed fails failing wrong incorrectly missing',
    INTENT: "i'll i'm let going need",
    READER: "you your you'll you're",
    CHOSE: 'decided decision chose chosen opted picked settled agreed',
  }).flatMap(([kind, words]) => words.split(' ').map((word) => [word, kind] as const)),
)

/** Names say nothing of another project, so each becomes its kind. Scripts without spaces become pairs of characters. */
const readWord = memoised((word): { tokens: string[]; isCapitalised?: boolean } => {
  if (UNSPACED.test(word))
    return { tokens: Array.from({ length: Math.max(word.length - 1, 1) }, (_, at) => word.slice(at, at + 2)) }
  if (word.startsWith('"')) return { tokens: ['QUOTE'] }
  if (/^[v#]?\d/.test(word)) return { tokens: ['NUMBER'] }
  if (IDENTIFIER.test(word)) return { tokens: ['CODE'] }
  const lower = word.toLowerCase().replace('’', "'")
  return { tokens: [lower], isCapitalised: lower !== word && !/^(?:I\b|[A-Z]+$)/.test(word) }
})

function tokensOf(text: string): string[] {
  const all: string[] = []
  for (const word of text.match(TOKEN) ?? []) {
    if (all.length >= MAX_TOKENS) break
    const { tokens, isCapitalised } = readWord(word)
    if (isCapitalised && /^\w/.test(all[all.length - 1] ?? '')) all.push('NAME')
    else for (let at = 0; at < tokens.length; at++) all.push(tokens[at] ?? '')
  }
  return all
}

const tokensOfTopic = memoised((topic) => tokensOf(topic).slice(0, 4))

/** The same words are a proposal where nothing was changed, and a decision where something was. */
const VOICES: Record<Source, 'USER' | 'WORK' | 'TALK'> = {
  prompt: 'USER',
  pick: 'USER',
  plan: 'WORK',
  subject: 'WORK',
  commitBody: 'WORK',
  report: 'WORK',
  answer: 'TALK',
  betweenTools: 'TALK',
  compaction: 'TALK',
}

const bucket = (count: number) => String(Math.floor(Math.log2(count + 1)))
const endingOf = (word: string) => /(?:ed|ing|s)$/.exec(word)?.[0] ?? (word === word.toLowerCase() ? 'bare' : word)

/** A feature has two parts, which are looked up one after the other: joining them would take most of the time. */
export type FeatureVisitor = (first: string, second: string) => void

/** A feature may be visited more than once. */
export function visitFeatures({ text, source, passage, position }: Candidate, visit: FeatureVisitor): void {
  const tokens = tokensOf(text)
  const first = tokens[0] ?? ''
  const voice = VOICES[source]
  const kinds = new Set<string>()
  let names = 0
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? ''
    const before = tokens[at - 1]
    visit(token, '')
    if (before) visit(before, token)
    // After a label or a file's name, the sentence starts again.
    const opens = at === 0 || (at < 8 && (before === ':' || before === '—'))
    if (opens) visit('OPENS', token)
    const kind = KINDRED.get(token)
    if (kind) kinds.add(opens ? `OPENING-${kind}` : kind)
    if (token === 'CODE') names++
  }
  for (const kind of kinds) {
    visit(kind, '')
    visit(voice, kind)
    for (const other of kinds) if (kind < other) visit(kind, other)
  }
  if (passage.kind !== 'heading') for (const token of tokensOfTopic(passage.topic)) visit('UNDER', token)
  const where = `IN-${source}`
  visit('ALWAYS', '')
  visit(where, '')
  visit(where, bucket(position))
  visit(where, passage.kind)
  visit(where, `opens-${endingOf(first)}`)
  visit('AS', passage.kind)
  visit('LENGTH', bucket(tokens.length * 1.5))
  visit('NAMES', bucket(names))
  visit('OPENS', `${first} ${tokens[1] ?? ''}`)
  visit('ENDS', tokens[tokens.length - 1] ?? '')
  visit(voice, bucket(tokens.length))
  visit(voice, `opens ${first}`)
  visit(voice, `ends ${/[.?!:。？]/.exec(text.slice(-1))?.[0] ?? 'open'}`)
}

/** What a scorer sees of a text's words. It learns from fewer examples than the classifier, so it sees less detail. */
export function wordFeatures(text: string): string[] {
  const tokens = tokensOf(text)
  const kindOf = (token = '') => KINDRED.get(token) ?? (themeOf(token) || endingOf(token))
  const themes = tokens.map(themeOf).filter(Boolean)
  const [first = '', second = ''] = tokens
  const features = [
    ...tokens.map((token) => `word ${token}`),
    ...tokens.flatMap((token) => KINDRED.get(token) ?? []),
    ...themes.flatMap((theme) => steps(theme, themes.filter((each) => each === theme).length, [1, 2, 3])),
    ...steps('names', tokens.filter((token) => token === 'CODE').length, [1, 2, 4]),
    `opens ${first}`,
    `opens ${first} ${second}`,
    `opens as ${kindOf(first)}`,
    `opens as ${endingOf(first)} ${endingOf(second)}`,
    `ends ${tokens.at(-1)}`,
  ]
  return [...new Set(features)]
}
