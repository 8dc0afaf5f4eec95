import { readHead } from '../git/work-tree.ts'
import { amendmentsOf } from '../knowledge/amended.ts'
import { withoutRepeats } from '../knowledge/current.ts'
import { itemsOfSession } from '../knowledge/items.ts'
import { rulesInForce } from '../knowledge/rules/in-force.ts'
import { rulesTiedTo } from '../knowledge/rules/paths.ts'
import { lineOfRule, type Rule } from '../knowledge/rules/rule.ts'
import { caveatOf, labelled, stillHolds } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { recordedDecisions } from '../memory/decisions.ts'
import { readEvents } from '../memory/event.ts'
import { readMemory } from '../memory/intake.ts'
import { DECISION_LOG, dayOf } from '../memory/paths.ts'
import { withReason } from '../memory/recorded.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { pathsIn, termsOfToken, tokensOf } from '../search/terms.ts'
import type { Recollection } from '../workflow/context.ts'
import type { Stage } from '../workflow/graph/graph.ts'
import { intentFolder } from '../workflow/paths.ts'
import { sessionsOf } from '../workflow/sessions.ts'
import type { Intent } from '../workflow/state/intent.ts'

/** What the team's memory holds that concerns a stage of a workflow. */

const MAX_RULES = 10
const MAX_DECISIONS = 6
const MAX_INSTRUCTIONS = 6
/** Judging a decision against git is slow, so only the best candidates are. */
const MAX_JUDGED = 20

const termsIn = (text: string) => tokensOf(text).flatMap(termsOfToken)

/** Words that any piece of work might have, and that therefore tie nothing to it. */
const COMMON = new Set(
  termsIn(
    'add all also and any are build but can change code does each fix for from has have instead into its make more ' +
      'must need new not one only our plan remove should small support than that the their then this use verify ' +
      'was what when which will with without work',
  ),
)

const topicOf = (text: string) => new Set(termsIn(text).filter((term) => term.length > 2 && !COMMON.has(term)))

/** What a stage is about: the words of the work's description, and the files that its documents name. */
interface Subject {
  terms: Set<string>
  paths: Set<string>
}

function subjectOf(memory: Snapshot, { id, description }: Intent, { slug, inputs, outputs }: Stage): Subject {
  const paths = [...inputs, ...outputs].map(({ path }) => `${intentFolder(id)}/${path}`)
  const documents = paths.length > 0 ? [...memory.readAll(...paths).values()] : []
  return { terms: topicOf(`${description} ${slug}`), paths: new Set([description, ...documents].flatMap(pathsIn)) }
}

const closeness = ({ terms, paths }: Subject, text: string, files: readonly string[] = []) =>
  [...topicOf(text)].filter((term) => terms.has(term)).length +
  2 * Number([...files, ...pathsIn(text)].some((path) => paths.has(path)))

/** The items come oldest first. The closest go first, and among equals the newest. */
const ranked = <Item>(items: readonly Item[], scoreOf: (item: Item) => number) =>
  items
    .map((item) => ({ item, score: scoreOf(item) }))
    .reverse()
    .sort((a, b) => b.score - a.score)

/**
 * A rule may bind work that shares no word with it, so closeness only decides which to leave out of a long index.
 * One that is tied to the stage's files comes first, and one that is tied to others last.
 */
function rulesFor(clone: Clone, memory: Snapshot, subject: Subject): Recollection {
  const rules = rulesInForce(clone, memory).standing
  const tied = rulesTiedTo(rules, [...subject.paths])
  const scoreOf = (rule: Rule) =>
    tied.includes(rule) ? Number.MAX_SAFE_INTEGER : rule.paths.length > 0 ? -1 : closeness(subject, rule.text)
  const lines = ranked(rules, scoreOf)
    .slice(0, MAX_RULES)
    .map(({ item }) => lineOfRule(item) + (item.scope === 'team' ? '' : " (this user's own)"))
  const rest = `, ${lines.length} of ${rules.length} (all: baton rules)`
  return { heading: `The team's rules${lines.length < rules.length ? rest : ''}`, lines }
}

async function decisionsFor(clone: Clone, memory: Snapshot, intent: Intent, subject: Subject): Promise<Recollection> {
  const events = readEvents(memory, DECISION_LOG)
  const own = new Set(events.filter(({ data }) => data.intent === intent.id).map(({ id }) => id))
  const candidates = ranked(recordedDecisions(events), ({ id, text, files }) =>
    own.has(id) ? Number.MAX_SAFE_INTEGER : closeness(subject, text, files),
  )
    .flatMap(({ item, score }) => (score > 0 ? item : []))
    .slice(0, MAX_JUDGED)
  const judged = await withoutRepeats(clone, memory, candidates, { quick: true })
  const { branch } = readHead(clone.repo)
  const lines = judged
    .filter(stillHolds)
    .slice(0, MAX_DECISIONS)
    .map(
      (decision) =>
        `${labelled(caveatOf(decision, branch), withReason(decision))} (${decision.author}, ${dayOf(decision.time)})`,
    )
  return { heading: 'Decisions that concern this work', lines }
}

function instructionsFor(clone: Clone, memory: Snapshot, intent: Intent): Recollection {
  const amendments = amendmentsOf(clone, memory)
  const said = [...sessionsOf(memory, intent).values()]
    .flatMap((session) => (session ? itemsOfSession(session) : []))
    .map((item) => amendments.apply(item))
    .filter(({ section, retired }) => section === 'Instructions' && !retired)
    .map(({ text, author }) => `${text} (${author})`)
  const lines = [...new Set(said)].slice(-MAX_INSTRUCTIONS)
  return { heading: "What people told this workflow's sessions (inferred from the conversations)", lines }
}

/** The workflow lies below this layer, so whoever opens a `WorkflowContext` hands this in as its `recall`. */
export async function recallForStage(clone: Clone, intent: Intent, stage: Stage): Promise<Recollection[]> {
  const memory = await readMemory(clone, { readOnly: true })
  const subject = subjectOf(memory, intent, stage)
  return [
    instructionsFor(clone, memory, intent),
    rulesFor(clone, memory, subject),
    await decisionsFor(clone, memory, intent, subject),
  ]
}
