/** Puts each thought in its section, and says how much it promises. */
import type { Section } from '../../conversation/summary.ts'
import type { Entry } from '../../conversation/turn.ts'
import { clip, oneLine } from '../../util/text.ts'
import type { Origin, Speech } from './candidates.ts'
import type { Weights } from './classifier/classify.ts'
import type { Role } from './classifier/roles.ts'
import type { Clean } from './clean.ts'
import { withExchange } from './exchange.ts'
import { promiseOf } from './promise.ts'
import { isQuestion } from './sentences.ts'
import { type Statement, statement } from './statement.ts'
import { type Thought, thoughtsOf } from './thoughts.ts'

const SECTION_OF: Partial<Record<Role, Section>> = {
  decision: 'Decisions',
  deadEnd: 'Dead ends',
  nextStep: 'Next steps',
  rule: 'Instructions',
  request: 'Instructions',
}

/** The agent retells what matters of a subagent's report, so the report itself promises less. */
const RETOLD = 0.5
const MAX_PASTE = 200
const PLAN_LABEL = /^(?:(?:implementation )?plan|task)(?::| [-–—]) /i
const STATES_PURPOSE = /^(?:goals?|summary|context|overview|objective|problem|purpose|background|primary request.*):?$/i
const NAMES_OPTION = /\b(?:[Oo]ption|recommend) [1-9A-E]\b/
/** The agent retells what it was told of earlier sessions. */
const RECALLS =
  /^(?:in |from |during )?(?:the |our |your |a )?(?:last|previous|earlier|prior) (?:time|session),? (?:we|you|i|decided|chose|had)\b|^(?:according to|from|per) (?:the |my |your )?(?:baton|brief|memory)\b|^baton(?:'s)? (?:says|shows|remembers|brief|memory)\b/i

function placed(thought: Thought, index: number, { turn, speaker }: Origin): Statement {
  const { text, role, odds, source } = thought
  // A decision is judged later, when the whole session is known.
  const confidence = role === 'decision' ? 1 : odds[role]
  const weight = promiseOf(thought, index)
  // A proposal must not read as work that was done.
  const line = role === 'advice' && source === 'answer' && thought.passage.kind === 'item' ? `Proposed: ${text}` : text
  return statement(SECTION_OF[role] ?? 'Progress', line, weight, { turn, speaker, role, confidence, thought })
}

/** Narration, questions and alternatives that the agent only offered are left out. */
const isWorthTelling = ({ text, role, passage }: Thought) =>
  role !== 'noise' && !passage.alternative && !isQuestion(text) && !NAMES_OPTION.test(text) && !RECALLS.test(text)

const told = (thoughts: readonly Thought[], origin: Origin) =>
  thoughts.filter(isWorthTelling).map((thought, index) => placed(thought, index, origin))

/** In a long paste, the user's own words are at the start and the end. */
const saidByUser = (thoughts: readonly Thought[], origin: Origin) =>
  thoughts.map((thought, index) => placed(thought, 6 * Math.min(index, thoughts.length - 1 - index), origin))

/** A bare slash command is explained by what the agent first said that it would do. It can be a goal, but no more. */
function fromCommand(command: string, said: readonly Statement[], reply: string, origin: Origin): Statement[] {
  const [name = '', words] = command.split(/\s+/)
  const [first, ...rest] = said
  if (first) return [statement(first.section, `${name} ${first.text}`, first.weight, first), ...rest]
  if (words) return [statement('Progress', command, 1, origin)]
  const intention = reply.replace(/^(?:I'll|I will|Let me) /, '')
  return [statement('Instructions', intention ? `${name}: ${intention}` : name, 0, { ...origin, role: 'errand' })]
}

/** Its title and purpose are offered as the Goal. Until it is carried out, its choices are proposals. */
function fromPlan(thoughts: readonly Thought[], isCarriedOut: boolean, origin: Origin): Statement[] {
  const title = thoughts.find(({ passage }) => passage.kind === 'heading')
  const body = thoughts.slice(title ? thoughts.indexOf(title) + 1 : 0)
  const purpose = body.find(
    ({ passage: { kind, topic } }) => kind !== 'heading' && (STATES_PURPOSE.test(topic) || topic === title?.text),
  )
  const details = body.flatMap((thought, index) => {
    const said = placed(thought, index / 2, origin)
    if (thought === purpose && thought.passage.kind === 'text')
      return [statement('Goal', said.text, 1, origin), ...(said.role === 'decision' && isCarriedOut ? [said] : [])]
    if (!isWorthTelling(thought) || thought.text.split(' ').length < 4) return []
    if (said.section !== 'Progress') return isCarriedOut ? said : { ...said, confidence: 0 }
    const isStep = !isCarriedOut && thought.passage.kind !== 'text' && /^[A-Z][a-z]+[^s\W] [^A-Z]/.test(thought.text)
    return isStep
      ? statement('Next steps', said.text, 1, origin)
      : statement('Context', `Plan: ${said.text}`, said.weight, origin)
  })
  const name = title?.text.replace(PLAN_LABEL, '')
  return name?.includes(' ')
    ? [statement('Goal', name, 3, { ...origin, role: 'request', confidence: 1 }), ...details]
    : details
}

function fromCommit([subject, ...body]: readonly Thought[], sha: string | undefined, origin: Origin): Statement[] {
  if (!subject) return []
  const said = placed(subject, 0, origin)
  const line = `Commit${sha ? ` ${sha.slice(0, 8)}` : ''}: ${subject.text.replace(/\. Why: .*/, '')}`
  return [
    statement('Context', line, said.weight, { ...origin, role: 'done', thought: subject }),
    ...(said.role === 'decision' && said.terms.length > 0 ? [said] : []),
    ...told(body, origin),
  ]
}

/** What a subagent did and found counts. What it only advises does not, until someone else takes it up. */
function fromSubagent(thoughts: readonly Thought[], origin: Origin): Statement[] {
  const counts = ({ role, odds, source }: Thought) =>
    (['done', 'cause', 'deadEnd'].includes(role) && odds[role] > 0.5) ||
    (source === 'report' && (role === 'decision' || role === 'nextStep'))
  return told(thoughts.filter(counts), origin).map((said) => ({ ...said, weight: said.weight * RETOLD }))
}

/** If it `isAlone`, it is the only record of its turns. Unless it `isRecent`, later turns know better what is left. */
function fromCompaction(
  thoughts: readonly Thought[],
  isAlone: boolean,
  isRecent: boolean,
  origin: Origin,
): Statement[] {
  const purpose =
    isAlone && thoughts.find(({ passage }) => passage.kind !== 'heading' && STATES_PURPOSE.test(passage.topic))
  const rest = thoughts.filter((thought) => thought !== purpose && !/^all user messages/i.test(thought.passage.topic))
  return [
    ...(purpose ? [statement('Goal', purpose.text, 1, origin)] : []),
    ...told(rest, origin).filter(({ section }) => isRecent || section !== 'Next steps'),
  ]
}

/** The entries that edits followed, and the plans that another plan replaced first. */
function fatesOf(entries: readonly Entry[]): { actedOn: Set<Entry>; redrafted: Set<Entry> } {
  const lastEdit = entries.findLastIndex(({ kind }) => kind === 'edit')
  const steps = entries.filter(({ kind }) => kind === 'plan' || kind === 'edit')
  const redrafted = steps.filter(({ kind }, at) => kind === 'plan' && steps[at + 1]?.kind === 'plan')
  return { actedOn: new Set(entries.slice(0, Math.max(lastEdit, 0))), redrafted: new Set(redrafted) }
}

const entriesOf = (turns: readonly Speech[][]) => turns.flat().map(({ entry }) => entry)

/** Everything said in the turns that could become an item, in order. */
export function statementsOf(turns: readonly Speech[][], clean: Clean, weights: Weights): Statement[] {
  const { actedOn, redrafted } = fatesOf(entriesOf(turns))
  const latest = entriesOf(turns.slice(-2))
  const isRecent = (entry: Entry) => latest.indexOf(entry) > latest.findLastIndex(({ kind }) => kind === 'commit')
  const opening = turns[0]?.[0]?.entry

  function fromSpeech({ entry, origin, candidates }: Speech, turn: readonly Speech[]): Statement[] {
    if (redrafted.has(entry)) return []
    const thoughts = thoughtsOf(candidates, weights)
    if (entry.kind === 'commit') return fromCommit(thoughts, entry.sha, origin)
    if (entry.kind === 'compaction') return fromCompaction(thoughts, entry === opening, isRecent(entry), origin)
    if (thoughts[0]?.source === 'plan') return fromPlan(thoughts, actedOn.has(entry), origin)
    if (entry.kind === 'report') return fromSubagent(thoughts, origin)
    if (entry.kind !== 'prompt') return told(thoughts, origin)
    const said = saidByUser(thoughts, origin)
    const reply = turn.find((speech) => speech.entry.kind === 'reply')?.candidates[0]?.text ?? ''
    if (entry.via === 'command') return fromCommand(clean(entry.text).trim(), said, reply, origin)
    // A session that opens with nothing but pasted code or output still has a subject.
    const paste = said.length === 0 && entry === opening && clip(oneLine(clean(entry.text)), MAX_PASTE)
    return paste ? [statement('Progress', paste, 1, origin)] : said
  }

  return turns.flatMap((speeches, index) => {
    const said = speeches.flatMap((speech) => fromSpeech(speech, speeches))
    return index === 0 ? said : withExchange(said)
  })
}
