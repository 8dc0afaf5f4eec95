import { rulesTiedTo } from '../knowledge/rules/paths.ts'
import { surveyRules } from '../knowledge/rules/survey.ts'
import type { Clone } from '../memory/clone.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { teamRules } from '../review/branch/review.ts'
import type { Entry, Line } from './model.ts'

/** The lines of MEMORY.md, oldest first. Each has those of the known files that it is tied to. */
export function ruleEntries(memory: Snapshot, files: readonly string[]): Entry[] {
  return teamRules(memory).map((rule) => {
    const { id, time, author, text, paths } = rule
    const tied = paths.length > 0 ? files.filter((file) => rulesTiedTo([rule], [file]).length > 0) : undefined
    return { kind: 'note', id, time, author, text, tags: ['MEMORY.md', ...paths], files: tied }
  })
}

const MAX_SUGGESTIONS = 8

/** Only what was said in several stored sessions. The page may be shared, so nothing comes from an agent's own notes. */
export function suggestedRules(clone: Clone, memory: Snapshot): Line[] {
  const lines = surveyRules(clone, memory).suggestions.flatMap(({ text, sayings, rule, isDismissed }) => {
    const { size } = new Set(sayings.map(({ session }) => session))
    return !rule && !isDismissed && size > 1 ? { text, note: `in ${size} sessions`, source: sayings[0]?.session } : []
  })
  return lines.slice(0, MAX_SUGGESTIONS)
}
