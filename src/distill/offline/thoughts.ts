/** Gives each sentence its role, and joins the sentences that need each other. */
import type { Candidate, Source } from './candidates.ts'
import { classify, type Weights } from './classifier/classify.ts'
import type { Probabilities, Role } from './classifier/roles.ts'
import { labelledRole } from './labels.ts'
import { givesReason, OPENS_REASON } from './reason.ts'
import { isQuestion, joined, LEANS_BACK } from './sentences.ts'
import { isForeign } from './terms.ts'

/** One or two sentences that belong together. */
export interface Thought extends Candidate {
  role: Role
  odds: Probabilities
  /** Its first sentence, whole. */
  opening: string
}

const MAX_JOINED = 260
const MAX_WITH_REASON = 320
const MAX_WITH_REMARK = 200
const MAX_WITH_QUOTATION = 420

const USERS_ROLES: readonly Role[] = ['rule', 'request', 'errand']
const TOLD: readonly Role[] = ['cause', 'done', 'advice']
const USERS_OR_TOLD = [...USERS_ROLES, ...TOLD]
/** Each of these has a section of its own. */
const BINDING: readonly Role[] = ['decision', 'deadEnd', 'nextStep']

/** How likely a choice must be for a sentence to stand under Decisions. Where no code changed, most are proposals. */
const LEAST_ODDS_OF_CHOICE: Record<Source, number> = {
  prompt: 0.35,
  pick: 0.35,
  plan: 0.18,
  subject: 0.2,
  commitBody: 0.18,
  report: 0.24,
  answer: 0.55,
  betweenTools: 0.55,
  compaction: 0.35,
}
const LEAST_ODDS = 0.35
/** The weights know little of other languages, so there a verdict must be clear. */
const CLEAR_ODDS = 0.8

const isUsers = ({ source }: Candidate): boolean => source === 'prompt' || source === 'pick'

function likeliestOther(odds: Probabilities, isUser: boolean, isOpen: boolean): Role {
  // The kinds of instruction share their words, so they are weighed together first.
  const isOrder = isUser && odds.rule + odds.request + odds.errand >= 0.45
  let best: Role = isOrder ? 'request' : odds.noise > 0.5 ? 'noise' : 'detail'
  for (const role of isOrder ? USERS_ROLES : isUser ? USERS_OR_TOLD : TOLD) if (odds[role] > odds[best]) best = role
  const binding = odds.deadEnd > odds.nextStep ? 'deadEnd' : 'nextStep'
  return !isOpen && odds[binding] >= Math.max(odds[best], LEAST_ODDS) ? binding : best
}

export function likeliestRole(candidate: Candidate, odds: Probabilities): Role {
  const { text, source, passage } = candidate
  const isOpen = isQuestion(text) || passage.alternative
  const labelled = isOpen ? undefined : labelledRole(candidate)
  if (labelled) return labelled
  const oddsOfChoice = odds.decision + odds.declaration + odds.choice
  if (source === 'pick' && oddsOfChoice > Math.max(odds.errand, odds.detail) / 2) return 'decision'
  if (!isOpen && oddsOfChoice >= LEAST_ODDS_OF_CHOICE[source]) return 'decision'
  const role = likeliestOther(odds, isUsers(candidate), isOpen)
  if (odds[role] >= CLEAR_ODDS || BINDING.includes(role) || role === 'rule') return role
  if (source === 'prompt' && !isOpen) return isForeign(text) ? 'request' : role
  return role === 'noise' && source !== 'betweenTools' && isForeign(text) ? 'detail' : role
}

function thoughtOf(candidate: Candidate, weights: Weights): Thought {
  const { text, source, passage, position, knownRole } = candidate
  const odds = classify(candidate, weights)
  // Spelled out, since a spread of objects of several shapes is slow.
  return {
    text,
    source,
    passage,
    position,
    knownRole,
    opening: text,
    odds,
    role: knownRole ?? likeliestRole(candidate, odds),
  }
}

/** Much of what an agent says between its tool calls, and not worth the classifier's time. */
const ANNOUNCES = /^(?:Now,? l|L)et me /

const CLAUSE_BREAK =
  /(?:,? so |; (?:so )?|, (?:and|but) )(?=(?:I|we|let's|next|never|don't|do not|always)\b)|; |, (?=(?:never|don't|do not|always) )/i

/** "X failed, so we chose Y" is a dead end and a decision. */
function clausesOf(candidate: Candidate, weights: Weights): Thought[] {
  const { text } = candidate
  if (candidate.source === 'betweenTools' && ANNOUNCES.test(text)) return []
  const split =
    candidate.source === 'pick' || candidate.knownRole || /: .*; /.test(text) ? null : CLAUSE_BREAK.exec(text)
  if (split) {
    const first = thoughtOf(
      { ...candidate, text: text.slice(0, split.index) + (isUsers(candidate) ? '' : '.') },
      weights,
    )
    const second = thoughtOf({ ...candidate, text: text.slice(split.index + split[0].length) }, weights)
    const isTwo =
      second.role === 'rule' ||
      (second.role === 'nextStep' && first.role === 'done') ||
      (BINDING.includes(first.role) && BINDING.includes(second.role))
    if (isTwo && first.role !== second.role) return [first, second]
  }
  return [thoughtOf(candidate, weights)]
}

const ENDS_ON_PRONOUN = /^(?:\S+ ){2,5}(?:that|this|it|them|those)(?: yet| later| tomorrow)?[.!]?$/

/** People write in fragments. A remark is kept with the request or the remark beside it, while the two stay short. */
function continuesPrompt(last: Thought, next: Thought, length: number): boolean {
  const isRemark = ({ role }: Thought) => !BINDING.includes(role) && !USERS_ROLES.includes(role)
  if (isRemark(next) && next.text.startsWith('"')) return length < MAX_WITH_QUOTATION
  if (length > MAX_WITH_REMARK) return false
  if (isRemark(next)) return isRemark(last) || !isQuestion(next.text)
  return next.role !== 'rule' && isRemark(last) && /\b(?:it|this|that|them|these)\b/i.test(next.text)
}

function continues(last: Thought, next: Thought): boolean {
  const length = last.text.length + next.text.length
  if (last.source === 'subject' || last.source === 'pick') return false
  if (OPENS_REASON.test(next.text)) return length < MAX_WITH_REASON && last.role !== 'noise'
  if (isUsers(last)) return continuesPrompt(last, next, length)
  if (length >= MAX_JOINED || last.passage !== next.passage || isQuestion(last.text) || isQuestion(next.text))
    return false
  if (last.role === 'noise' || (next.role === 'noise' && last.role !== 'decision')) return false
  const isRival = BINDING.includes(last.role) && BINDING.includes(next.role) && last.role !== next.role
  return !isRival && (LEANS_BACK.test(next.text) || (next.role === 'nextStep' && ENDS_ON_PRONOUN.test(next.text)))
}

/** A commit's message tells what was wrong, and then what is done about it. */
function withCause(thought: Thought, neighbour: Thought | undefined): Thought {
  const isCause = neighbour?.role === 'cause' && neighbour.source === 'commitBody' && !LEANS_BACK.test(neighbour.text)
  if (!isCause || thought.role !== 'decision' || givesReason(thought.text)) return thought
  const text = joined(thought.text, `Why: ${neighbour.text}`)
  return text.length > MAX_WITH_REASON ? thought : { ...thought, text }
}

export function thoughtsOf(candidates: readonly Candidate[], weights: Weights): Thought[] {
  const thoughts: Thought[] = []
  for (const next of candidates.flatMap((candidate) => clausesOf(candidate, weights))) {
    const last = thoughts.at(-1)
    if (!last || !continues(last, next)) thoughts.push(next)
    else {
      // "It failed" and "That is for later" give their role to the sentence that names what they mean.
      const outranks = (one: Thought, roles: readonly Role[]) => roles.includes(one.role)
      const leads = [BINDING, USERS_ROLES].flatMap((roles) => [last, next].filter((one) => outranks(one, roles)))
      const { role, odds } = leads[0] ?? last
      thoughts[thoughts.length - 1] = { ...last, role, odds, text: joined(last.text, next.text) }
    }
  }
  return thoughts.map((thought, at) => withCause(thought, thoughts[thought.source === 'subject' ? at + 1 : at - 1]))
}
