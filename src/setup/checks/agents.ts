import type { Repo } from '../../git/repo.ts'
import type { Harness, Origin } from '../../harness/harness.ts'
import { HARNESSES } from '../../harness/registry.ts'
import { localPath } from '../../memory/local.ts'
import { isUninstalled } from '../../sessions/watching.ts'
import { decodeText } from '../../util/encoding.ts'
import { openClone } from '../../worker/open-clone.ts'
import { initialisedAgents, installablesOf, outsideHooks, presentAgents } from '../agents.ts'
import type { Check, Finding } from '../check.ts'
import { Manifest } from '../files/manifest.ts'
import { planInstall } from '../files/plan.ts'
import { survey } from '../files/survey.ts'
import { targetsOf } from '../files/targets.ts'
import { agentFiles } from '../steps/agent-files.ts'
import { notesOn } from '../steps/agent-notes.ts'
import { firing } from './firing.ts'

const manifestOf = (repo: Repo) => new Manifest(localPath(repo))

/** Capture depends on the hooks alone, and works without the MCP server and the skills. */
const isHook = (purpose: string) => purpose === 'hooks'

/** In any version's wording, since the hooks that an earlier `init` wrote still work. The file hook is not needed. */
async function hasHooks(repo: Repo, agent: Harness, scope: 'local' | 'team' | 'global'): Promise<boolean> {
  const hooks = (await installablesOf([agent], scope)).filter(({ purpose }) => isHook(purpose))
  return targetsOf(repo.root, hooks).every((target) => {
    const plan = planInstall(target, undefined)
    if (plan.action !== 'write') return plan.action === 'none'
    const [found = '', wanted = ''] = [plan.found, plan.bytes].map((bytes) => bytes && decodeText(bytes))
    return (wanted.match(/baton hook \S+ (?!file )[\w-]+/g) ?? []).every((call) => found.includes(call))
  })
}

async function missingFiles(repo: Repo, agent: Harness, hooked: boolean): Promise<Finding[]> {
  const manifest = manifestOf(repo)
  const fix = async () =>
    agentFiles.install?.({ clone: await openClone(repo), manifest: manifestOf(repo), agents: [agent], team: false })
  // Settings that cannot be read have a check of their own.
  const clone = await openClone(repo).catch(() => undefined)
  return survey(repo, await installablesOf([agent], 'local', clone?.config)).flatMap((target): Finding[] => {
    const plan = planInstall(target, manifest.written(target.path))
    if (plan.action === 'none') return []
    const stopsCapture = !hooked && target.purposes.some(isHook)
    const level = stopsCapture ? 'problem' : 'warning'
    const about = `${agent.label}: ${target.name}`
    const purposes = target.purposes.join(', ')
    if (plan.action === 'leave') {
      const hint = plan.fault ? 'Mend it, then run `baton doctor --fix`.' : undefined
      return [{ level: plan.fault ? level : 'note', text: `${about} ${plan.reason} (${purposes}).`, hint }]
    }
    const text = `${about} is ${plan.found ? 'incomplete or out of date' : 'missing'} (${purposes}).`
    return [target.tracked ? { level, text, hint: 'It is tracked: run `baton init --team`.' } : { level, text, fix }]
  })
}

async function findingsOn(repo: Repo, agent: Harness, initialised: boolean): Promise<Finding[]> {
  const hooked = (await hasHooks(repo, agent, 'local')) || (await hasHooks(repo, agent, 'team'))
  if (!hooked && !initialised) return []
  const notes = (await notesOn(agent, repo.root)).map((text): Finding => ({ level: 'note', text }))
  const text = `${agent.label}: \`init\` has not run in this clone, so sessions in subdirectories may be missed.`
  const missing: Finding[] = initialised
    ? await missingFiles(repo, agent, hooked)
    : [{ level: 'note', text, hint: 'Run `baton init`.' }]
  return [...(hooked ? [await firing(repo, agent)] : []), ...missing, ...notes]
}

async function findingsOnOutside(repo: Repo, agent: Harness, origin: Origin): Promise<Finding[]> {
  if (origin === 'global' && !(await hasHooks(repo, agent, origin))) {
    return [{ level: 'problem', text: `${agent.label}: its global hooks are gone.`, hint: 'Run `baton doctor --fix`.' }]
  }
  const notes = await notesOn(agent, repo.root, origin)
  return [await firing(repo, agent), ...notes.map((text): Finding => ({ level: 'note', text }))]
}

export const agentsCheck: Check = {
  name: 'agents',
  async ofRepo(repo) {
    const hint = 'Run `baton init`.'
    if (isUninstalled(repo)) return [{ level: 'note', text: 'Baton was uninstalled here, so hooks do nothing.', hint }]
    const initialised = initialisedAgents(repo)
    const present = await presentAgents(repo.root)
    const outside = await outsideHooks(repo)
    const byAgent = await Promise.all(
      HARNESSES.map((agent) => {
        const origin = outside.get(agent)
        const isInitialised = initialised.includes(agent)
        return origin && !isInitialised
          ? findingsOnOutside(repo, agent, origin)
          : findingsOn(repo, agent, isInitialised)
      }),
    )
    if (byAgent.flat().length === 0)
      return [{ level: 'problem', text: 'No agent has hooks installed in this clone.', hint }]
    return HARNESSES.flatMap((agent, index): Finding[] => {
      const findings = byAgent[index] ?? []
      if (findings.length > 0 || !present.includes(agent)) return findings
      return [
        {
          level: 'note',
          text: `${agent.label} is here but not set up.`,
          hint: `Run \`baton init --agent ${agent.name}\`.`,
        },
      ]
    })
  },
}
