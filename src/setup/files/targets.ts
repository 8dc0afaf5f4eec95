import { join, relative, resolve, sep } from 'node:path'
import type { Installable } from '../../harness/harness.ts'
import { isFields } from '../../harness/shared/fields.ts'
import { isInside } from '../../util/roots.ts'
import { realPath } from './disk.ts'
import type { Format, Setting } from './format.ts'
import { json } from './json.ts'
import { toml } from './toml.ts'

/** One file, with all that any agent wants in it. */
export interface Target {
  /** As the agent names it, from the project's root. */
  name: string
  /** Absolute, with links resolved. */
  path: string
  /** As git names it. Undefined if a link leads out of the project. */
  gitPath: string | undefined
  purposes: string[]
  /** Set for a file that is wholly Baton's. */
  content: string | undefined
  settings: Setting[]
}

export const formatOf = ({ settings }: Target): Format => (settings[0]?.kind === 'toml-table' ? toml : json)

/** Agents that share a key may each want fields of their own under it. */
function withSetting(settings: readonly Setting[], added: Setting): Setting[] {
  const same = added.kind !== 'json-item' && settings.find(({ at }) => at.join() === added.at.join())
  if (!same) return [...settings, added]
  if (!isFields(same.value) || !isFields(added.value)) return [...settings]
  const value = { ...added.value, ...same.value }
  return settings.map((setting) => (setting === same ? { ...same, value } : setting))
}

/** Groups by the file that is really written: agents share files, and users link one agent's folder to another's. */
export function targetsOf(root: string, installables: readonly Installable[]): Target[] {
  const realRoot = realPath(root)
  const targets = new Map<string, Target>()
  for (const item of installables) {
    const path = realPath(resolve(root, item.path))
    const isInProject = isInside(realRoot, path) && !isInside(join(realRoot, '.git'), path)
    const gitPath = isInProject ? relative(realRoot, path).replaceAll(sep, '/') : undefined
    const target = targets.get(path) ?? {
      name: item.path,
      path,
      gitPath,
      purposes: [],
      content: undefined,
      settings: [],
    }
    targets.set(path, target)
    if (!target.purposes.includes(item.purpose)) target.purposes.push(item.purpose)
    if (item.kind === 'file') target.content ??= item.content
    else target.settings = withSetting(target.settings, item)
  }
  return [...targets.values()]
}
