import { basename } from 'node:path'
import { amendmentsOf } from '../knowledge/amended.ts'
import { historyAt } from '../knowledge/history.ts'
import type { Standing } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { allDecisions, type Decision } from '../memory/decisions.ts'
import { storedSessions } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { groupBy } from '../util/collections.ts'
import { readIntents } from '../workflow/read.ts'
import { commitEntries } from './commits.ts'
import { type Front, type History, NO_AGENT } from './model.ts'
import { unfinishedWork } from './open-work.ts'
import { decisionEntry, recordedEntries } from './records.ts'
import { branchReviews } from './reviews.ts'
import { ruleEntries, suggestedRules } from './rules.ts'
import { type Month, readMonths, sessionEntry } from './sessions.ts'
import { checkDecisions, shownStanding } from './standings.ts'
import { stageEntries, workflowOf } from './workflows.ts'

export interface Gathered {
  front: Front
  history: History
  months: Month[]
}

const DECISIONS_SHOWN = 12
const SESSIONS_SHOWN = 5

const busiestFirst = (names: readonly string[]) =>
  [...groupBy(names, (name) => name)].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name)

/** For a newcomer: those that hold on main, the recorded ones first, then those that give a reason. */
function mostTelling(checked: readonly (Decision & Standing)[]): Decision[] {
  const rankOf = ({ inferred, why }: Decision) => (inferred ? (why ? 1 : 2) : 0)
  return checked
    .filter(({ state, repeatOf }) => (state === 'current' || state === 'merged') && !repeatOf)
    .sort((a, b) => rankOf(a) - rankOf(b))
    .slice(0, DECISIONS_SHOWN)
}

/** All that the page shows. */
export async function gatherHistory(clone: Clone, memory: Snapshot): Promise<Gathered> {
  const evidence = historyAt(clone, memory)
  const amendments = amendmentsOf(clone, memory)
  const months = readMonths(memory, amendments)
  const sessions = storedSessions(memory)
  const decisions = allDecisions(memory)
  const intents = readIntents(memory)
  const workflows = intents.map(workflowOf)
  const commits = commitEntries(clone, memory, sessions)
  const files = new Set([...commits, ...decisions].flatMap((each) => each.files ?? []))
  const rules = ruleEntries(memory, [...files])
  const entries = [...recordedEntries(memory, amendments), ...rules, ...commits, ...intents.flatMap(stageEntries)]
  const checked = await checkDecisions(evidence, decisions, amendments)
  const actors = [...sessions, ...entries, ...workflows.flatMap(({ history }) => history)]
  return {
    months,
    front: {
      repository: basename(clone.repo.root),
      writtenAt: new Date().toISOString(),
      totals: {
        sessions: sessions.length,
        decisions: decisions.length,
        commits: commits.length,
        workflows: workflows.length,
      },
      people: busiestFirst(actors.map(({ author }) => author)),
      agents: busiestFirst(actors.map(({ agent }) => agent ?? NO_AGENT)),
      rules: rules.map((rule) => ({ ...rule, files: undefined })),
      suggestions: suggestedRules(clone, memory),
      decisions: mostTelling(checked).map(decisionEntry),
      ...(await unfinishedWork(clone, memory)),
      reviews: await branchReviews(evidence, decisions),
      latest: sessions.slice(0, SESSIONS_SHOWN).map(sessionEntry),
    },
    history: {
      entries,
      standings: checked.map((decision) => [decision.id, shownStanding(decision)]),
      workflows,
      months: months.map(({ names }) => names),
    },
  }
}
