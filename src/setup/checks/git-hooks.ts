import type { Repo } from '../../git/repo.ts'
import { addValue, hasValue } from '../../git/settings.ts'
import { isSetUp } from '../agents.ts'
import type { Check, Finding } from '../check.ts'
import { inspectGitHooks, installGitHooks, withHooksLock } from '../git-hooks/install.ts'
import { shownPath } from '../places.ts'
import { NOTES_DISPLAY } from '../steps/notes.ts'

const FAULTS_SHOWN = 3

function hookFindings(repo: Repo): Finding[] {
  const { changes, gaps } = inspectGitHooks(repo)
  const fix = () => withHooksLock(repo, () => installGitHooks(repo))
  const faults = changes.flatMap(({ path, fault }) => (fault ? `${shownPath(repo, path)} ${fault}` : []))
  const findings = gaps.map(({ isBroken, text }): Finding => ({ level: isBroken ? 'problem' : 'warning', text }))
  if (faults.length > 0) {
    const more = faults.length > FAULTS_SHOWN ? `, and ${faults.length - FAULTS_SHOWN} more` : ''
    const text = `The git hooks need mending: ${faults.slice(0, FAULTS_SHOWN).join('; ')}${more}.`
    findings.push({ level: 'problem', text, fix })
  } else if (changes.length > 0) {
    const paths = changes.map(({ path }) => shownPath(repo, path))
    findings.push({ level: 'warning', text: `Baton no longer needs what it wrote in ${paths.join(', ')}.`, fix })
  }
  return findings
}

export const gitHooksCheck: Check = {
  name: 'git',
  ofRepo(repo) {
    if (!isSetUp(repo)) return []
    const findings = hookFindings(repo)
    if (!hasValue(repo, ...NOTES_DISPLAY)) {
      const text = '`git log` does not show the notes.'
      findings.push({ level: 'warning', text, fix: () => addValue(repo, ...NOTES_DISPLAY) })
    }
    return findings.length > 0 ? findings : [{ level: 'ok', text: 'The git hooks are installed.' }]
  },
}
