import { HARNESSES } from '../harness/registry.ts'
import { formatOf, targetsOf } from './files/targets.ts'
import { SKILLS } from './skills.ts'

/** The text of each file of the agents' plugins, by its path in Baton's own repository. A test keeps those equal to it. */
export async function pluginFiles(): Promise<Map<string, string>> {
  const installers = await Promise.all(HARNESSES.map((agent) => agent.installer()))
  const installables = installers.flatMap(({ plugin }) => plugin?.files(SKILLS) ?? [])
  return new Map(
    targetsOf('.', installables).map((target) => [
      target.name,
      target.content ?? formatOf(target).add('', target.settings).text,
    ]),
  )
}
