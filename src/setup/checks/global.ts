import { namedFolders, reaches } from '../../sessions/coverage.ts'
import { globalAgents, globalManifest } from '../agents.ts'
import type { Check, Finding } from '../check.ts'
import { planInstall } from '../files/plan.ts'
import { fromHome } from '../global/folders.ts'
import { homeTargets } from '../global/home-files.ts'
import { installGlobally, isGlobalLauncherCurrent } from '../global/install.ts'

export const globalCheck: Check = {
  name: 'global',
  async ofRepo(repo) {
    const agents = globalAgents()
    if (agents.length === 0) return []
    const manifest = globalManifest()
    const fix = () => installGlobally(agents, [])
    const findings = (await homeTargets(agents)).flatMap((target): Finding[] => {
      const plan = planInstall(target, manifest.written(target.path))
      if (plan.action === 'none') return []
      const about = (state: string) => `${fromHome(target.path)} ${state} (${target.purposes.join(', ')}).`
      if (plan.action === 'leave') return [{ level: plan.fault ? 'warning' : 'note', text: about(plan.reason) }]
      return [{ level: 'warning', text: about(plan.found ? 'is incomplete or out of date' : 'is missing'), fix }]
    })
    if (!isGlobalLauncherCurrent()) {
      const text = 'The global launcher is missing, or starts another Baton or Node than this one.'
      findings.push({ level: 'warning', text, fix })
    }
    const folders = (namedFolders() ?? []).map(fromHome).join(', ') || 'no folder'
    const text = `The global set-up works under ${folders}`
    const hint = `To add it: baton init --global --under ${fromHome(repo.root)}`
    return [
      reaches('global', repo)
        ? { level: 'ok', text: `${text}.` }
        : { level: 'note', text: `${text}, which leaves this repository out.`, hint },
      ...findings,
    ]
  },
}
