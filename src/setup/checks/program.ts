import { isSetUp } from '../agents.ts'
import type { Check, Finding } from '../check.ts'
import { isLauncherCurrent, isOnPath, NOT_ON_PATH, writeLauncher } from '../steps/launcher.ts'

export const programCheck: Check = {
  name: 'program',
  ofRepo(repo) {
    const findings: Finding[] = [
      isOnPath()
        ? { level: 'ok', text: 'git-baton is on the PATH.' }
        : { level: 'warning', text: NOT_ON_PATH, hint: 'Install Baton globally, or add its folder to the PATH.' },
    ]
    if (isSetUp(repo) && !isLauncherCurrent(repo)) {
      findings.push({
        level: isOnPath() ? 'warning' : 'problem',
        text: 'The launcher, which hooks fall back on, is missing or starts another Baton or Node than this one.',
        fix: () => writeLauncher(repo),
      })
    }
    return findings
  },
}
