/** Tells, by its grammar alone, whether a sentence of the user's asks for something. It knows no project's words. */
import { sentencesOf } from './offline/sentences.ts'
import { isForeign } from './offline/terms.ts'

const MAX_LENGTH = 200

/** One thing that a sentence asks for. */
export interface Clause {
  /** Without the words that only make it polite. */
  text: string
  /** `order` and `wish` ask outright. `hint` is a question that reminds, as in "did you add tests?". */
  mood: 'order' | 'wish' | 'hint' | 'remark'
  forbids: boolean
}

export interface Request {
  sentence: string
  clauses: Clause[]
  /** Its wording says that it holds beyond the moment. */
  isLasting: boolean
}

const CLAUSE_BREAK =
  /[,;] |: (?=\S+ \S+ \S)|(?<!\.)\.{3,}|\s[-–—]+\s|\s\(|\)(?:\s|$)| (?:and then|and|but|(?<!(?:less|more|rather|other) )then|so that|so|because|since) (?=\S+ \S)|\s(?=instead of|rather than)|[、，]/i
const OPENER =
  /^(?:(?:yes|yeah|yep|no(?=,|$)|nope|ok(?:ay)?|oh|ah|hm+|u[hm]+|well|cool|great|sorry|wait|and|but|so|then|also|now|just|maybe|actually|again|though|q|\d+\.?|i (?:think|guess|feel)(?: that)?|from now on|going forward|in (?:the )?future)(?:[\s,.!]+|$))+/i
const POLITE =
  /^(?:(?:(?:can|could|would|will|shall|should) (?:you|we)|let'?s|please|pls|(?:you|we) (?:(?:also|really|still) )?(?:should|must|need to|have to|can)|i(?:'d| would)? (?:like|want|need|prefer)(?: you| us)? to|remember to|(?:don'?t|do not) forget to|make sure to|try to|consider|also|just|maybe|first|now)\s+)+/i
const REMINDER =
  /^(?:(?:did|do|have|are|were)(?:n'?t)? (?:you|we)|why (?:did|do|are)(?:n'?t)? (?:you|we)|why not|(?:what|how) about)\s+/i
const OBLIGATION =
  /\b(?:should(?:n'?t)?|must|needs? to|ha(?:s|ve) to|prefer|i(?:'d| would)? (?:like|want)|(?:i|we) (?:don'?t|do not) (?:want|need|use))\b/i
const QUESTION =
  /^(?:wh(?:at|y|ere|en|ich|o)|how|is|are|was|were|does|did|has|would|will|could|can|should|any\w*)(?:n'?t|'s)?\b/i
/** An English order starts with a bare verb, which its spelling does not give away. */
const VERBS = new Set(
  `add address adjust allow amend annotate answer apply ask assign attach avoid base be break bring build bump call catch change
  check cite clean close comment commit compare confirm consolidate convert copy cover create cut declare define delegate delete
  deploy describe disable discuss do document double-check draft drop edit enable ensure escape exclude export extract favor
  favour file fix follow format generate get give go group handle hide ignore implement import include indent inline install keep
  label leave limit link lint log make mark match measure mention merge mock move name note open pass perform pin place post prefer prefix
  preserve print pull push put raise read rebase record reduce refactor reference remember remove rename replace reply report
  request resolve respect respond return reuse revert review rewrite run save say send separate set share sign simplify skip sort
  spawn spell split squash start stay stick stop store summarise summarize switch sync tag take talk test throw track translate treat
  try update use validate verify wait work wrap write`.split(/\s+/),
)
/** The first word is a noun after all, as in "build fails" and "test results:". */
const TELLS = /^(?:\S+ ){1,2}(?:is|are|was|were|has|had|does|did|seems|looks|shows|errors?|fail\w+|passed)(?:n'?t)?\b/i
/** Japanese, Chinese and Korean mark a request with a word of its own. */
const UNSPACED = /[\u3040-\ud7af]/
const ASKS_UNSPACED = /(?<!教えて)(?:ください|下さい|[欲ほ]しい)|ないで|すること|请|請|不要|必须|务必|세요|줘|주세/
const INSISTS = /^(?:make sure|ensure|be sure|(?:double[- ])?check|verify)\b/i
/** A "not" deeper in a clause belongs to what is described, as in "check that it does not leak". */
const FORBIDS =
  /^(?:(?:i|we|you) )?(?:don'?t|do not|never|not|no|stop|avoid|instead of|rather than)\b|\b(?:should|must)(?:n'?t| not| never| no longer)\b|ないで|不要/i
const LASTING =
  /(?:^|[,;] |\b(?:please|should|must|we|you|and|but) )(?:always|never) (?!mind|\w+(?:[^e]ed|[^s]s)\b)|\b(?:from now on|going forward|in (?:the )?future,|(?:every|next|any) ?time you|whenever (?:you|we)|(?<=\b(?:don'?t|do not|should(?:n'?t| not)) .{0,60})(?:any ?more|ever)(?:,|\W*$)|as a rule|(?:we|i) (?:\w+ )?prefer|(?:we|you) no longer|our convention|in this (?:repo|repository|project|codebase),? we|remember (?:also )?(?:to|that|you|we)\b)|^(?:prefer|stop \w+ing)\b|\b(?:siempre|nunca|immer|niemals|toujours|jamais|sempre)\b|всегда|никогда|必ず|(?<!非)常に|今後|总是|永远|以后|항상/i
const FOR_THE_MOMENT = /\b(?:for now|this time|right now|just (?:this )?once|for the moment)\b/i
const NAMES_A_TIME = /\b(?:today|tomorrow|yet|later)\b/i
const PASTED = /[\u2500-\u27bf]|===|^[>$]/
/** The agent's answer is all that these ask for. */
const ASKS_TO_BE_TOLD =
  /^(?:explain|(?:tell|show|give|help|remind|do|list) me|let me|think|see|(?:have|take) a look|look at)\b/i

function moodOf(opened: string, text: string, isQuestion: boolean): Clause['mood'] {
  if (ASKS_TO_BE_TOLD.test(text) || NAMES_A_TIME.test(text)) return 'remark'
  if (REMINDER.test(opened)) return 'hint'
  if (opened !== text || INSISTS.test(text) || /^(?:always|never|don'?t|do not)\b/i.test(text)) return 'order'
  if (QUESTION.test(text)) return 'remark'
  if (OBLIGATION.test(text)) return 'wish'
  const [verb = '', object] = text.toLowerCase().split(' ')
  if (!VERBS.has(verb) || !object || TELLS.test(text)) return 'remark'
  return isQuestion ? 'hint' : 'order'
}

/** In the other languages, any statement may be a wish. */
function foreignMood(text: string, isQuestion: boolean): Clause['mood'] {
  if (UNSPACED.test(text)) return ASKS_UNSPACED.test(text) ? 'order' : 'remark'
  return isQuestion ? 'remark' : 'wish'
}

export function clausesOf(sentence: string): Clause[] {
  const isInEnglish = !isForeign(sentence)
  const isQuestion = /[?？]\W*$/.test(sentence)
  let isAsking = false
  return sentence
    .replaceAll('’', "'")
    .split(CLAUSE_BREAK)
    .flatMap((part): Clause | [] => {
      const opened = part.trim().replace(OPENER, '')
      const text = opened.replace(POLITE, '').replace(REMINDER, '')
      if (!text) return []
      const mood = isInEnglish ? moodOf(opened, text, isQuestion && !isAsking) : foreignMood(text, isQuestion)
      isAsking ||= mood === 'order'
      return { text: text.replace(/(?:,? please)?[\s.?!。！]*$/i, ''), mood, forbids: FORBIDS.test(text) }
    })
}

/** The short sentences of a line that ask for something, and do not say that it is only for the moment. */
export function requestsIn(line: string): Request[] {
  return sentencesOf(line).flatMap((sentence) => {
    if (sentence.length > MAX_LENGTH || PASTED.test(sentence) || FOR_THE_MOMENT.test(sentence)) return []
    const clauses = clausesOf(sentence)
    const isLasting = LASTING.test(sentence) && !/[?？]$/.test(sentence)
    const asks = clauses.some(({ mood }) => mood !== 'remark')
    return asks || (isLasting && /\b(?:we|our|you|prefer)\b/i.test(sentence)) ? { sentence, clauses, isLasting } : []
  })
}
