import type { Values } from '../config/keys.ts'
import type { Repo } from '../git/repo.ts'
import type { Harness, Installable, Installer, Origin, Scope } from '../harness/harness.ts'
import { DEFAULT_HARNESS, HARNESSES } from '../harness/registry.ts'
import { globalPath } from '../harness/shared/origin.ts'
import { localPath } from '../memory/local.ts'
import { isAdopted, reaches } from '../sessions/coverage.ts'
import { realPath } from './files/disk.ts'
import { Manifest } from './files/manifest.ts'
import { SKILLS } from './skills.ts'

/** With a clone's settings, what they turn off is left out. */
export async function installablesOf(
  agents: readonly Harness[],
  scope: Exclude<Scope, 'plugin'>,
  config?: Values,
): Promise<Installable[]> {
  const installers = await Promise.all(agents.map((agent) => agent.installer()))
  const skills = SKILLS.filter(({ name }) => name !== 'baton-record' || config?.['memory.agent_records'] !== false)
  return installers.flatMap((installer) => installer.installables(scope, skills, process.env))
}

async function agentsWhere(test: (installer: Installer) => boolean | undefined): Promise<Harness[]> {
  const passes = await Promise.all(HARNESSES.map(async (agent) => test(await agent.installer())))
  return HARNESSES.filter((_, index) => passes[index])
}

/** Those that are on this machine, or set up in the project at `root`. */
export const presentAgents = (root: string): Promise<Harness[]> =>
  agentsWhere((installer) => installer.isPresent(root, process.env))

/** Those that have Baton's plugin. */
export const pluginAgents = (): Promise<Harness[]> => agentsWhere(({ plugin }) => plugin?.isInstalled(process.env))

export const globalManifest = (): Manifest => new Manifest(realPath(globalPath(process.env)))

const agentsIn = ({ agents }: Manifest) => HARNESSES.filter(({ name }) => agents.includes(name))

/** Those that `init` has set up in this clone. */
export const initialisedAgents = (repo: Repo): Harness[] => agentsIn(new Manifest(localPath(repo)))

/** Those that `init --global` has set up. */
export const globalAgents = (): Harness[] => agentsIn(globalManifest())

/** Whether `init` has run in this clone, or a global set-up or a plugin has adopted it. */
export const isSetUp = (repo: Repo): boolean => isAdopted(repo) || initialisedAgents(repo).length > 0

/** The agents whose hooks come to this clone from outside it, with where from. */
export async function outsideHooks(repo: Repo): Promise<Map<Harness, Origin>> {
  const from = (origin: Origin, agents: Harness[]) =>
    reaches(origin, repo) ? agents.map((agent) => [agent, origin] as const) : []
  return new Map([...from('plugin', await pluginAgents()), ...from('global', globalAgents())])
}

const orDefault = (found: readonly Harness[]) =>
  found.length > 0 ? HARNESSES.filter((agent) => found.includes(agent)) : [DEFAULT_HARNESS]

/** The agents that `init` takes when it is given none. */
export const defaultAgents = async (repo: Repo): Promise<Harness[]> =>
  orDefault([...(await presentAgents(repo.root)), ...initialisedAgents(repo), ...globalAgents()])

/** The same for `init --global`. Baton's own folder stands in for a project that has no agent's files. */
export const defaultGlobalAgents = async (): Promise<Harness[]> =>
  orDefault([...(await presentAgents(globalPath(process.env))), ...globalAgents()])
