/** What the classifier sees of a sentence: its words, its shape and where it stands. */
import type { Candidate, Source } from '../candidates.ts'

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
    POLICY: 'only always never default defaults longer intentionally deliberately explicit explicitly',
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
function tokensOf(text: string): string[] {
  const tokens: string[] = []
  for (const word of text.match(TOKEN) ?? []) {
    if (tokens.length >= MAX_TOKENS) break
    if (UNSPACED.test(word))
      for (let at = 0; at === 0 || at < word.length - 1; at++) tokens.push(word.slice(at, at + 2))
    else if (word.startsWith('"')) tokens.push('QUOTE')
    else if (/^[v#]?\d/.test(word)) tokens.push('NUMBER')
    else if (IDENTIFIER.test(word)) tokens.push('CODE')
    else {
      const lower = word.toLowerCase().replace('’', "'")
      const isName = lower !== word && !/^(?:I\b|[A-Z]+$)/.test(word) && /^\w/.test(tokens.at(-1) ?? '')
      tokens.push(isName ? 'NAME' : lower)
    }
  }
  return tokens
}

/** The same words are a proposal where nothing was changed, and a decision where something was. */
const VOICES: Record<Source, 'user' | 'work' | 'talk'> = {
  prompt: 'user',
  pick: 'user',
  plan: 'work',
  subject: 'work',
  commitBody: 'work',
  report: 'work',
  answer: 'talk',
  betweenTools: 'talk',
  compaction: 'talk',
}

const bucket = (count: number) => Math.floor(Math.log2(count + 1))
const endingOf = (word: string) => /(?:ed|ing|s)$/.exec(word)?.[0] ?? (word === word.toLowerCase() ? 'bare' : word)

export function featuresOf({ text, source, passage, position }: Candidate): Set<string> {
  const tokens = tokensOf(text)
  const [first = '', second = ''] = tokens
  const voice = VOICES[source]
  const features = new Set([
    'always',
    `in ${source}`,
    `in ${source} at ${bucket(position)}`,
    `in ${source} as ${passage.kind}`,
    `in ${source} opens ${endingOf(first)}`,
    `as ${passage.kind}`,
    `${voice} length ${bucket(tokens.length)}`,
    `length ${bucket(tokens.length * 1.5)}`,
    `code ${bucket(tokens.filter((token) => token === 'CODE').length)}`,
    `^${first}`,
    `^${first} ${second}`,
    `${voice} ^${first}`,
    `${tokens.at(-1)}$`,
    `${voice} ends ${/[.?!:。？]$/.exec(text)?.[0] ?? 'open'}`,
  ])
  const kinds = new Set<string>()
  for (const [at, token] of tokens.entries()) {
    features.add(token)
    const before = tokens[at - 1]
    if (before) features.add(`${before} ${token}`)
    // After a label or a file's name, the sentence starts again.
    const opens = at === 0 || (at < 8 && (before === ':' || before === '—'))
    if (opens) features.add(`^${token}`)
    const kind = KINDRED.get(token)
    if (kind) kinds.add(opens ? `^${kind}` : kind)
  }
  for (const kind of kinds) {
    features.add(kind).add(`${voice} ${kind}`)
    for (const other of kinds) if (kind < other) features.add(`${kind} with ${other}`)
  }
  if (passage.kind !== 'heading')
    for (const token of tokensOf(passage.topic).slice(0, 4)) features.add(`under ${token}`)
  return features
}
