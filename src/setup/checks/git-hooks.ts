import type { Repo } from '../../git/repo.ts'
import { addValue, hasValue } from '../../git/settings.ts'
import { GIT_HOOKS } from '../../queue/git-event.ts'
import { initialisedAgents } from '../agents.ts'
import type { Check, Finding } from '../check.ts'
import { hookPath, stateOf } from '../git-hooks/in-place.ts'
import { foreignFolder, isRedirectCurrent } from '../git-hooks/redirected.ts'
import { hookBlock } from '../git-hooks/scripts.ts'
import { areHooksOff, installGitHooks, isRedirected } from '../steps/git-hooks.ts'
import { NOTES_DISPLAY } from '../steps/notes.ts'

const FAULTS = { overwritten: 'was overwritten', missing: 'is missing', outdated: 'is out of date or cannot be run' }

/** What keeps git from running Baton's hooks. */
export function hookFaults(repo: Repo): Finding[] {
  if (initialisedAgents(repo).length === 0) return []
  const fix = () => installGitHooks(repo)
  const foreign = foreignFolder(repo)
  if (!foreign) {
    return GIT_HOOKS.flatMap((hook) => {
      const state = stateOf(hookPath(repo, hook), hookBlock(hook))
      return state === 'current' ? [] : { level: 'problem', text: `Baton's ${hook} hook ${FAULTS[state]}.`, fix }
    })
  }
  if (areHooksOff(foreign)) return [{ level: 'warning', text: `Git hooks are off: core.hooksPath is ${foreign}.` }]
  if (isRedirectCurrent(repo, foreign) && isRedirected(repo)) return []
  return [
    { level: 'problem', text: `Git takes its hooks from ${foreign}, and Baton's are not set up beside them.`, fix },
  ]
}

export const gitHooksCheck: Check = {
  name: 'git',
  ofRepo(repo) {
    if (initialisedAgents(repo).length === 0) return []
    const findings = hookFaults(repo)
    if (!hasValue(repo, ...NOTES_DISPLAY)) {
      const text = '`git log` does not show the notes.'
      findings.push({ level: 'warning', text, fix: () => addValue(repo, ...NOTES_DISPLAY) })
    }
    return findings.length > 0 ? findings : [{ level: 'ok', text: 'The git hooks are installed.' }]
  },
}
