import { capitalised } from '../../util/text.ts'

/** Code and brackets are matched first, so that a full stop inside them ends nothing. */
const BOUNDARY =
  /`[^`]{1,300}`|\([^()]{1,200}\)|"[^"]{1,160}[^".!?]"|^"[^"]{1,400}"$|([.!?]["”)]?(?= )|[。！？][」』”）]?|[।؟](?= ))/g
const ABBREVIATION =
  /(?:\b(?:e\.g|i\.e|vs|cf|approx|incl|z\. ?B|d\. ?h|u\. ?a|bzw|ggf|usw|p\. ?e[jx]|Mr|Mrs|Ms|Dr|St|Inc|Ltd|Corp|Fig|Ph\.D|(?:[a-z]\.){1,3}[a-z])|(?:^| )т\. ?[ек]|\.|^\d+)\.$/i
/** The first half of an abbreviation that is written with a space, and what follows it. */
const SPACED_ABBREVIATION = / (?:z\. B|d\. h|u\. a|p\. e[jx]|т\. [ек])\./

export function sentencesOf(line: string): string[] {
  const sentences: string[] = []
  let from = 0
  for (const match of line.matchAll(BOUNDARY)) {
    if (match[1] === undefined) continue
    const end = match.index + match[0].length
    const sentence = line.slice(from, end).trim()
    const runsOn = /(?:etc\.|["”)])$/.test(sentence.slice(-4)) && /^ [a-z]/.test(line.slice(end, end + 2))
    const isHalf = SPACED_ABBREVIATION.test(line.slice(Math.max(end - 3, 0), end + 4))
    if (runsOn || isHalf || ABBREVIATION.test(sentence.slice(-9))) continue
    sentences.push(sentence)
    from = end
  }
  const rest = line.slice(from).trim()
  return rest === '' ? sentences : [...sentences, rest]
}

const FILLER =
  /^(?:(?:(?:all )?done|perfect|great|excellent|good|nice|cool|interesting|ah+|oh|uh+(?: oh)?|[uh]m+|h+m+|ha|ok(?:ay)?|alright|right|well|so|also|and|anyway|now|sure|yeah|yep|yes(?: please)?|got it|understood|noted|thanks|thank you|i see|i understand|confirmed|there it is|makes sense|sounds good|all good|but|fixed(?!:)|found (?:it|the (?:bug|issue|problem))|i see the (?:issue|problem)(?: now)?|q|question|(?:good|great|excellent|nice|fair|valid) (?:catch|point|question|idea|call|thinking)s?|you(?:'re| are) (?:absolutely )?(?:right|correct))(?: ?[,.!…:]+(?: |$)| [-–—] |—|$)|(?:yeah|yep|ok(?:ay)?|ah|oh|hmm+) (?=let|we|i |can|the ))+/i

/** Without the pleasantries and throat-clearing that open it. */
export function withoutFiller(sentence: string): string {
  const rest = sentence.replace(FILLER, '')
  return rest !== sentence && /^(?:the|an?|it|this|that|there|we|you|your|every|\w+ed) /.test(rest)
    ? capitalised(rest)
    : rest
}

/** It opens on a word that means something said before. */
export const LEANS_BACK =
  /^(?:this|that|these|those|its?|they|both|so|but|which|instead|otherwise|then|however|same|after that)\b/i

export const isQuestion = (sentence: string): boolean => /[?？؟][\s"”)]*$/.test(sentence)

/** Two sentences on one line, with a full stop between them if the first had none. */
export function joined(first: string, second: string): string {
  if (/[。！？]$/.test(first)) return first + second
  return `${first}${/[.!?:;,]["”)]?$/.test(first) ? '' : '.'} ${second}`
}

const SHELL = /\$[{(A-Z].* (?:>>|\||&&) | (?:>>|\||&&) .*\$[{(A-Z]/
const OUTPUT =
  /^(?:[$❯>#]\s|at \S+(?: \(|:\d)|-{3} |[{}\]]|\[[\d{"]|<\/?\w+[ >]|\S+:\d+(?::\d+)?(?:: |$)|File "|Traceback |(?:FAIL|PASS|npm ERR!)(?:\s|$)|\d{2,4}[-/:]\d\d[-/:]\d\d)/

/** False for logs, stack traces and source code that were pasted with no fence. */
export function isProse(line: string): boolean {
  const bare = line.replace(/`[^`]*`|https?:\S+|\[REDACTED\]/g, 'x')
  if (OUTPUT.test(bare) || SHELL.test(bare.slice(0, 200)) || (/[{};]$/.test(bare) && /[=(){}]/.test(bare))) return false
  return (
    (bare.match(/[{}[\]=<>|\\;$#*+^~]|\b\d+\b/g)?.length ?? 0) <= Math.max(6, bare.length * 0.25) &&
    /[a-z\u00c0-\u1fff\u3040-\ud7af]/i.test(bare)
  )
}
