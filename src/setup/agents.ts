import type { Repo } from '../git/repo.ts'
import type { Harness, Installable } from '../harness/harness.ts'
import { DEFAULT_HARNESS, HARNESSES } from '../harness/registry.ts'
import { localPath } from '../memory/local.ts'
import { Manifest } from './files/manifest.ts'
import { SKILLS } from './skills.ts'

export async function installablesOf(agents: readonly Harness[], scope: 'local' | 'team'): Promise<Installable[]> {
  const installers = await Promise.all(agents.map((agent) => agent.installer()))
  return installers.flatMap((installer) => installer.installables(scope, SKILLS))
}

export async function presentAgents(repo: Repo): Promise<Harness[]> {
  const installers = await Promise.all(HARNESSES.map((agent) => agent.installer()))
  return HARNESSES.filter((_, index) => installers[index]?.isPresent(repo.root, process.env))
}

/** Those that `init` has set up in this clone. */
export function initialisedAgents(repo: Repo): Harness[] {
  const { agents } = new Manifest(localPath(repo))
  return HARNESSES.filter(({ name }) => agents.includes(name))
}

/** The agents that `init` takes when it is given none. */
export async function defaultAgents(repo: Repo): Promise<Harness[]> {
  const found = [...(await presentAgents(repo)), ...initialisedAgents(repo)]
  return found.length > 0 ? HARNESSES.filter((agent) => found.includes(agent)) : [DEFAULT_HARNESS]
}
