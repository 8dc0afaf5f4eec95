/** A bare "yes" or "do 2" means what it answered. */

import { capitalised } from '../../util/text.ts'
import type { Role } from './classifier/roles.ts'
import { type Option, optionOf, type Proposal, proposalIn, withoutRecommended } from './proposal.ts'
import { isQuestion, joined } from './sentences.ts'
import { isForeign, shareIn, termsOf } from './terms.ts'

const YES =
  /^(?:(?:yes|yeah|yep|yup|y|sure|ok(?:ay)?|please|do it|do that|go ahead|go for it|let'?s (?:go(?! with| for)|do (?:it|that|this))|(?:sounds|looks|all) (?:good|great|right)|lgtm|agreed|exactly|(?:it'?s )?perfect|do|sí|sì|si|sim|vale|oui|ja|да|好的?|是的?|可以|はい|お願いします|네)(?:[\s,.!，。、！]+|$))+/i
const NO = /^(?:no|nope|nah|non|nein|não|нет|不要?|いいえ)(?:[\s,]+(?:thanks|thank you|don'?t))?[.!。]?$/i
const NO_BECAUSE = /^(?:no|nope|nah)(?:[,.]| [-–—]) (.{3,120})$/i
const ALL = /^(?:(?:please|let'?s) )?(?:do )?(?:both|all)(?: of (?:them|those|these))?(?:,? please)?[.!]?$/i
const NOT_NOW = /^(?:no,? )?(?:not (?:yet|now|right now)|(?:maybe )?later)(?:,? thanks)?[.!]?$/i
const MARKER = '(?:[1-9]|[A-E]|(?<=(?:option|with|do) )[a-e](?=[.,!]|$)|^[a-e](?=[.)]?$))'
const PICK = new RegExp(
  `^(?:(?:[Ll]et'?s|[Pp]lease|I(?:'d| would)? (?:think|like|prefer|pick|choose|want)|[Gg]o(?: with| for)?|[Dd]o|[Uu]se|[Tt]ry|[Ii]mplement|[Ff]ix|[Jj]ust|[Ww]e'll|take) )*(?:(?:[Oo]ptions?|[Aa]pproach|[Nn]umber|[Oo]pción|方案|选) ?|#)?(${MARKER}(?:(?:, ?| and | ?[&+] ?)${MARKER}\\b)*)(?:[.)]? (?:is fine|is good|please|sounds good|it is)\\b)?(?:[.,:;!)。]+(?:\\s+|$)| [-–—] |$|\\s(?=but|because|since|and|for))`,
)
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth']
const ORDINAL =
  /^(?:let'?s )?(?:(?:do|use|take|go with|go for|try) )?the (first|second|third|fourth|fifth)(?: one| option| approach)?(?:[.,!]\s*| please|$)/i
const CJK_ORDINAL =
  /^(?:就?[用选]|采用)?(?:第|方案)([一二三四五1-5])[个种]?(?:方案)?吧?(?:[，。！]|$)|^([1-5])(?:番目?|つ目|번)(?:で|으로)?(?:お願いします)?[。.]?$/
export const OFFER =
  /^(?:(?:do you )?want me to|would you like me to|(?:should|shall) (?:i|we)|(?:do you )?want to|would you like to) (?:(?:go ahead and|also|at least|just) )?/i
/** After "no,", a reason starts with its subject. Anything else is taken for another order. */
const OPENS_CLAUSE =
  /^(?:because|since|it|that|this|they|there|we|i|our|the|\w+[^s]s)\b(?! (?:should|must|need to|want))/i
const MAX_NAMING = 30
const REFUSES = /\b(?:no|not|never|neither)\b|n't\b/i
const MENTION = /\b[Oo]ption ([1-9A-E])\b/
const ASKS_TO_PICK = /\b(?:options?|prefer\w*|direction|proceed|sounds?|thoughts|feels?)\b/gi
const QUALIFICATION = /^(?:but|except|only|and (?:also )?(?:make|keep|with))\b.{3,200}?(?=[.!?](?:\s|$)|\n|$)\.?/
/** A step of the moment, which is no instruction to a later session. */
const CHORE = /^(?:(?:re-?)?run|commit|push|merge|start|continue|proceed|wait|show|look|review|check|verify)\b/i
const GOES_ON = /^(?:Go ahead|Proceed|Continue|Do (?:it|that|this))\b/
const ADVISES = /^I(?:'d| would)? (?:recommend|suggest|propose|lean towards?|go with) /

const markerOf = (name: string) =>
  String(ORDINALS.indexOf(name.toLowerCase()) + 1 || '一二三四五'.indexOf(name) + 1 || name)

/** What an answer settled, in words that can stand without the question. */
interface Settled {
  text: string
  source: 'prompt' | 'pick'
  role?: Role
}

const asked = (text: string, role: Role = 'request'): Settled => ({ text, source: 'prompt', role })
const chosen = (text: string): Settled => ({ text, source: 'pick' })

/** "Which do you prefer?" adds nothing, but "When should it run?" is the subject of the choice. */
const isOpenQuestion = (question: string) =>
  termsOf(question.replace(ASKS_TO_PICK, '')).length > 1 &&
  !/ or /.test(question) &&
  !isForeign(question) &&
  !OFFER.test(question)

/** `qualification` is what the user added, as in "3, but enabled by default". */
function picked({ text, exclusive, reason }: Option, question = '', qualification = ''): Settled {
  const choice = qualification ? `${text.replace(/\?$/, '')}, ${qualification.replace(/[.!]$/, '')}` : text
  if (!exclusive) return asked(`Work on: ${choice}`, CHORE.test(choice) ? 'errand' : 'request')
  const lead = isOpenQuestion(question) ? `${question} →` : 'Chose:'
  // The agent's reason was for the option as it offered it.
  return chosen(`${lead} ${choice}${reason && !qualification ? `. Reason: ${reason}` : ''}`)
}

export const formAnswer = (question: string, answer: string): string => `${question} → ${withoutRecommended(answer)}`

/** "Want me to add X?" as the order that a yes makes of it. A question that offers two things is not settled by a yes. */
const orderIn = (question: string) =>
  OFFER.test(question) && !/ or /.test(question) ? question.replace(OFFER, '').replace(/\?$/, '.') : ''

function accepted(proposal: Proposal, answer: string): Settled | undefined {
  const { passages, question, advice } = proposal
  const option = optionOf(proposal, MENTION.exec(`${question} ${advice}`)?.[1] ?? '')
  if (option) return picked(option)
  if (isForeign(question)) return asked(`${question} → ${answer}`)

  const order = capitalised(orderIn(question))
  if (termsOf(order).length > 0 && !GOES_ON.test(order) && !/^\w+ (?:it|this|that|them)\b/.test(order)) {
    const reason = /\b(?:because|since) .*/.exec(advice)?.[0]
    return { text: reason ? `${order.slice(0, -1)}, ${reason}` : order, source: 'prompt' }
  }
  if (advice) return chosen(`Agreed: ${advice.replace(ADVISES, '')}`)
  // "Want me to fix it?" is about what was said just before.
  const subject = passages.map(({ sentences }) => sentences[0] ?? '').findLast((sentence) => !isQuestion(sentence))
  return order && subject ? { text: joined(subject, order), source: 'prompt' } : undefined
}

interface Answer {
  settled: Settled[]
  /** What the prompt goes on to say. */
  rest: string
}

function pickedBy(prompt: string, reply: string): Answer | undefined {
  const isOwnList = /^1[.)] .*\n+2[.)] /.test(prompt)
  const pick = isOwnList ? null : (PICK.exec(prompt) ?? ORDINAL.exec(prompt) ?? CJK_ORDINAL.exec(prompt))
  if (!pick) return undefined
  const proposal = proposalIn(reply)
  const rest = prompt.slice(pick[0].length)
  const reason = /^(?:because|since) (.*)/.exec(rest)
  const qualification = QUALIFICATION.exec(rest)?.[0]
  const settled = (pick[1] ?? pick[2] ?? '').split(/, ?| and | ?[&+] ?/).flatMap((name) => {
    const option = optionOf(proposal, markerOf(name))
    // "3. Add retries" quotes an item of some list, which may not be the last one, and needs no help.
    const quotesItem = /^\d[.)] /.test(prompt) && rest !== '' && !option?.exclusive
    return option && !quotesItem
      ? picked({ ...option, reason: reason?.[1] ?? option.reason }, proposal.question, qualification)
      : []
  })
  return settled.length > 0
    ? { settled, rest: rest.slice((reason?.[0] ?? qualification)?.length).replace(/^(?:but|and) /, '') }
    : undefined
}

/** "Both" takes the list that the reply ended on, and a few of a question's own words take that side of its "or". */
function namedBy(prompt: string, reply: string): Answer | undefined {
  if (prompt.length > MAX_NAMING || isQuestion(prompt)) return undefined
  const { passages, question } = proposalIn(reply)
  if (ALL.test(prompt)) {
    const end = passages.findLastIndex(({ kind }) => kind === 'item') + 1
    const list = passages.slice(passages.findLastIndex(({ kind }, at) => at < end && kind !== 'item') + 1, end)
    const settled = list.map(({ sentences: [text = ''] }) => picked({ text, exclusive: false }))
    return end >= passages.length - 1 && settled.length > 1 ? { settled, rest: '' } : undefined
  }
  const sides = question.split(' or ')
  const named = sides.filter((side) => shareIn(termsOf(prompt), termsOf(side)) === 1)
  return sides.length > 1 && named.length === 1 && !REFUSES.test(prompt)
    ? { settled: [chosen(formAnswer(question, prompt))], rest: '' }
    : undefined
}

/** What "no", "not yet" or "no, because…" makes of an offer. Undefined if the prompt is none of those. */
function declined(prompt: string, reply: string): Settled[] | undefined {
  const isBare = NO.test(prompt) || NOT_NOW.test(prompt)
  const reason = isBare ? undefined : NO_BECAUSE.exec(prompt)?.[1]
  if (!isBare && (!reason || !OPENS_CLAUSE.test(reason) || /[.!?] |\?$|\binstead\b/.test(reason))) return undefined
  const order = orderIn(proposalIn(reply).question)
  if (!order) return isBare ? [] : undefined
  if (NOT_NOW.test(prompt)) return [asked(`Put off: ${order}`, 'nextStep')]
  return [asked(`Do not ${reason ? `${order.slice(0, -1)}: ${reason}` : order}`)]
}

/** "Option 1 doesn't work" gets the option's name. */
const withOptionNamed = (prompt: string, reply: string) =>
  prompt.replace(MENTION, (mention, marker) => {
    const name = optionOf(proposalIn(reply), marker)?.text.split(/ [-–—] |[.:] /)[0]
    return name ? `${mention} (${name})` : mention
  })

/** What the start of a prompt settles about the reply before it. */
export function answered(prompt: string, reply: string): Answer {
  const refusal = declined(prompt, reply)
  if (refusal) return { settled: refusal, rest: '' }
  const assent = YES.exec(prompt)?.[0].replace(/\b(?:do|please) $/i, '') ?? ''
  const after = prompt.slice(assent.length)
  const pick = pickedBy(after, reply) ?? namedBy(after, reply)
  if (pick) return pick
  const isBare = assent !== '' && after.length < 40 && termsOf(after).length === 0 && !isQuestion(after)
  const agreed = isBare ? accepted(proposalIn(reply), assent.trim()) : undefined
  return { settled: agreed ? [agreed] : [], rest: isBare ? '' : withOptionNamed(prompt, reply) }
}
