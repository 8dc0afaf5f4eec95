import { basename } from 'node:path'
import type { Harness } from '../../harness/harness.ts'
import { HARNESSES } from '../../harness/registry.ts'
import { globalPath } from '../../harness/shared/origin.ts'
import { homeOf } from '../../harness/shared/places.ts'
import { isInside } from '../../util/roots.ts'
import { installablesOf } from '../agents.ts'
import { realPath } from '../files/disk.ts'
import type { Manifest } from '../files/manifest.ts'
import { planInstall, planRemoval } from '../files/plan.ts'
import { type Target, targetsOf } from '../files/targets.ts'
import { leftOut, type Outcome } from '../step.ts'
import { fromHome } from './folders.ts'

/** Baton's entries in the agents' user-level settings. */

/** An agent may later keep keys or its login in a settings file that Baton created. */
const OWNER_ONLY = 0o600

export const homeTargets = async (agents: readonly Harness[]): Promise<Target[]> =>
  targetsOf(homeOf(process.env), await installablesOf(agents, 'global'))

function installIn(target: Target, manifest: Manifest): Outcome[] {
  const subject = fromHome(target.path)
  const detail = target.purposes.join(', ')
  const plan = planInstall(target, manifest.written(target.path))
  if (plan.action === 'leave')
    return [leftOut(subject, `${plan.reason}, so it was left alone (${detail}).`, plan.fault)]
  if (plan.action === 'none' || !plan.bytes) return []
  const mode = target.content === undefined ? OWNER_ONLY : undefined
  manifest.write(target.path, plan.found, plan.bytes, { exact: !plan.replaced, mode })
  return [{ kind: 'change', action: plan.found ? 'updated' : 'created', subject, detail }]
}

export const installHomeFiles = async (agents: readonly Harness[], manifest: Manifest): Promise<Outcome[]> =>
  (await homeTargets(agents)).flatMap((target) => installIn(target, manifest))

function removeFrom(target: Target, manifest: Manifest): Outcome[] {
  const subject = fromHome(target.path)
  const plan = planRemoval(target, manifest.written(target.path))
  if (plan.action === 'none') return []
  if (plan.action === 'leave') return [leftOut(subject, `${plan.reason}, so it was left alone.`, plan.fault)]
  manifest.restore(target.path, plan.bytes, realPath(homeOf(process.env)))
  return [{ kind: 'change', action: plan.bytes ? 'restored' : 'removed', subject, detail: '' }]
}

/** A file that another version wrote, or that a variable such as XDG_CONFIG_HOME pointed to at the time. */
function formerTarget(path: string, current: readonly Target[]): Target {
  const settings = current.filter(({ name }) => basename(name) === basename(path)).flatMap(({ settings }) => settings)
  return { name: path, path, gitPath: undefined, purposes: [], settings, content: settings.length > 0 ? undefined : '' }
}

export async function removeHomeFiles(manifest: Manifest): Promise<Outcome[]> {
  const current = await homeTargets(HARNESSES)
  const former = manifest
    .files()
    .filter((path) => !isInside(realPath(globalPath(process.env)), path) && !current.some((one) => one.path === path))
    .map((path) => formerTarget(path, current))
  return [...current, ...former].flatMap((target) => removeFrom(target, manifest))
}
