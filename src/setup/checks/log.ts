import { localPath } from '../../memory/local.ts'
import { clearProblems, type Problem, readProblems } from '../../sessions/problems.ts'
import type { Check, Finding } from '../check.ts'

const SHOWN = 10

/** What hooks and the worker swallowed. A problem stays listed until the same work has succeeded. */
export const logCheck: Check = {
  name: 'log',
  ofRepo(repo) {
    const byMessage = new Map<string, { last: Problem; count: number }>()
    for (const last of readProblems(repo)) {
      const count = (byMessage.get(last.message)?.count ?? 0) + 1
      byMessage.delete(last.message)
      byMessage.set(last.message, { last, count })
    }
    if (byMessage.size === 0) return [{ level: 'ok', text: 'Hooks and the worker have logged no errors.' }]
    const fix = () => clearProblems(repo)
    const older = byMessage.size - SHOWN
    const more = older > 0 ? ` ${older} older ones are in ${localPath(repo, 'problems.jsonl')}.` : ''
    return [...byMessage.values()].slice(-SHOWN).map(({ last, count }, index, all): Finding => {
      const when = `${count > 1 ? `${count} times, last ` : ''}at ${last.time}`
      // The hint is shown once, under the last finding.
      const hint = index === all.length - 1 ? `\`baton doctor --fix\` clears this log.${more}` : ''
      return { level: 'warning', text: `${last.source} (${when}): ${last.message}`, hint, fix }
    })
  },
}
