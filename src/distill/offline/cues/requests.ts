/** Cues for what someone wants done. */
import { type Cue, cue } from './cue.ts'

const raw = String.raw

const VERBS = new Set(
  `add adjust allow apply ask avoid build bump call change check clean commit configure consider convert copy cover create
  debug define delete deploy describe disable do document drop edit enable ensure evaluate explain export extend extract
  figure find finish fix follow format generate get give go handle help hide ignore implement import improve include
  increase inline install investigate keep leave limit list load log look lower make mark mention merge migrate move name
  note open optimise optimize pass pin port prefix print push put raise read rebase reduce refactor release remove rename
  reorder replace reply respond restart restore return reuse revert review rewrite run save send set show simplify skip
  sort speed split start stop store strip support swap switch take tell test throw treat try turn undo update upgrade use
  validate verify wire wrap write`.split(/\s+/),
)

/** The word that opens a clause, unless what follows shows it to be a noun. */
const CLAUSE_OPENER =
  /(?:^|[,;:] | [-–—] |\b(?:then|but) )(?:(?:now|also|and|then|just|first|next|so|only|actually|maybe|ok),? )*([a-z]+)(?= )(?! (?:is|are|was|were|has|fails?|failed|passes|doesn't|of)\b)/g

function* commandsIn(text: string): Generator<number> {
  for (const match of text.toLowerCase().matchAll(CLAUSE_OPENER)) if (VERBS.has(match[1] ?? '')) yield match.index
}

const firstWord = (text: string) => text.slice(0, text.indexOf(' ')).toLowerCase()

export const IMPERATIVE: Cue = { test: (text) => VERBS.has(firstWord(text)) && commandsIn(text).next().value === 0 }

/** "Checks the header" has its subject in the heading above it. */
export const LACKS_SUBJECT: Cue = {
  test(text) {
    const verb = firstWord(text)
    return (
      verb.endsWith('s') &&
      VERBS.has(verb.slice(0, -1)) &&
      !/^\w+ (?:is|are|were|have|of|for|now|run|pass)\b/.test(text)
    )
  },
}

export const RULE = cue(
  raw`
  ^never(?! mind)|always|do not|don'?t|avoid|no more|stop \w+ing|prefer|only (?:use|ever)|(?:important|rule|remember)(?=:)
  ^no (?:uses|use|toques)|nunca|siempre|sempre|não use|jamais|toujours|n'utilise|niemals|immer
  (?:never|always|do not|don'?t|avoid)(?<=(?:[,;:.-]|please|and|but|also|just|you|we|must|to) (?:do )?[\w']+)(?! (?:know|think|see|understand|have|get|remember|\w+[^su]s|\w{3,}ed)\b)
  must(?:n't)?(?! have been)|should(?<!there should)(?: not|n't| only| never| always)
  i prefer|no new|(?:has|have) to (?:be|stay)|and stop \w+ing|niemals|nunca|jamais|nooit|non \w+ mai
  (?:we|you) (?:can'?t|cannot|may not) (?:use|depend on|rely on|touch)
  from now on|make sure|remember (?:to|that)|going forward`,
  /^(?:никогда|всегда|не используй|不要|别|禁止|必须)|ないで|마세요/i,
)

const WISH = cue(raw`
  please|pls|let'?s(?! say| see)|(?:can|could|would|will) you|(?:can|could|shall) we
  i(?: do| would|'d| really| just| also)? (?:want|need|prefer|suggest|like|rather)
  i(?: would|'d) (?!have|be|think|say|guess|not|\w+ed\b)\w+|i (?:don'?t|do not) (?:like|want)
  (?:we|you)(?: do| also| really| only)? (?:need to|have to|want to|ought to|can just)|you can|we need
  i meant|it(?:'s| is) (?:fine|ok(?:ay)?) to
  it would be (?:good|nice|better|great)|needs to
  should(?<!(?:how|what|why|where|which|there) should)(?! (?:i|we|be (?:able|fine|seeing)|have)\b)`)

export const REQUEST: Cue = { test: (text) => WISH.test(text) || !commandsIn(text).next().done }

const INVITED =
  "(?<=(?:^|[.,:;-] |(?:can|could|would) (?:you|we) |please |let'?s |and |then )(?:(?:also|just|first|now|maybe|double)[ -])?"

/** Asks for something to be done once, rather than for how things should be. */
export const ERRAND = cue(raw`
  (?:check|review|investigate|explain|evaluate|examine|discuss|verify|confirm|respond|reply|propose|search|pause|proceed)${INVITED}\w+)
  (?:look (?:at|into)|figure out|find out|write (?:up|down)|(?:tell|show|list|give) me|test (?:this|it)|keep going)${INVITED}\w+ \w+)
  (?:have|take) a look|do a (?:\w+ )?(?:test|search|review)|can you validate|start (?:implementing|working)|fix (?:lint|the rest)
  (?:log|file|create|open|mark)\b.{0,25}\b(?:issue|bug|ticket|pr|pull request|commit)(?![ -](?:message|hook|template))`)

/** A chore of the moment, which no later session needs to hear of. */
const POLITELY = "(?:(?:please|now|ok|and|then|just|let'?s|can you|could you|go ahead and)[ ,]+)*"
export const CHORE = cue(`
  ^${POLITELY}(?:commit|push|(?:re-?)?run|continue|proceed|go (?:on|ahead)|try again|do (?:it|that|this)|move on|pause|stop$|resume)
  ^${POLITELY}(?:(?:make|create|open) (?:a |the )?(?:draft )?(?:pr|pull request|commit)|(?:have|take) a look|look at|check|show me|review)`)

export const REVERSAL = cue(`
  ^actually|no(?=,)|wait
  scra(?:tch|p) that|on (?:second thoughts?|reflection)|changed? (?:my mind|our minds?|of plans?)|never ?mind|forget (?:that|it|about)
  after all|instead(?! of)`)

export const OFFER =
  /^(?:(?:do you )?want me to|would you like me to|(?:should|shall) (?:i|we)|(?:do you )?want to|would you like to) (?:(?:go ahead and|also|at least|just) )?/i
