import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import type { Harness } from '../../harness/harness.ts'
import mayBeCovered from '../../harness/shared/may-be-covered.sh?raw'
import { globalPath } from '../../harness/shared/origin.ts'
import { homeOf } from '../../harness/shared/places.ts'
import { isAdopted, namedFolders, reaches } from '../../sessions/coverage.ts'
import { explain, UserError } from '../../util/errors.ts'
import { listFolder, readBytes, readText, writeAtomically } from '../../util/files.ts'
import { globalManifest, pluginAgents } from '../agents.ts'
import { isExecutable, realPath } from '../files/disk.ts'
import type { Manifest } from '../files/manifest.ts'
import { release } from '../install.ts'
import { hasFault, leftOut, type Outcome } from '../step.ts'
import { notesOn } from '../steps/agent-notes.ts'
import { isOnPath, startingLines } from '../steps/launcher.ts'
import { knownClones } from './clones.ts'
import { absoluteFolder, fromHome } from './folders.ts'
import { installHomeFiles, removeHomeFiles } from './home-files.ts'

const launcherPath = () => realPath(globalPath(process.env, 'bin', 'git-baton'))
const foldersPath = () => realPath(globalPath(process.env, 'folders'))

const launcherScript = () => `#!/bin/sh
# Written by \`baton init --global\`. The agents' user-level hooks run it.
${mayBeCovered}
if command -v git-baton >/dev/null; then exec git-baton "$@"; fi
${startingLines(1)}`

export const isGlobalLauncherCurrent = (): boolean =>
  readText(launcherPath()) === launcherScript() && isExecutable(launcherPath())

function writeLauncher(manifest: Manifest): Outcome[] {
  if (isGlobalLauncherCurrent()) return []
  const action = existsSync(launcherPath()) ? 'updated' : 'created'
  rmSync(launcherPath(), { force: true })
  manifest.write(launcherPath(), undefined, Buffer.from(launcherScript()), { mode: 0o755 })
  return [{ kind: 'change', action, subject: fromHome(launcherPath()), detail: 'starts Baton for the hooks' }]
}

function writeFolders(folders: readonly string[]): Outcome[] {
  const text = [...new Set(folders)].map((folder) => `${folder}\n`).join('')
  const found = readBytes(foldersPath())
  if (found?.toString() === text) return []
  writeAtomically(foldersPath(), text)
  const action = found ? 'updated' : 'created'
  return [{ kind: 'change', action, subject: fromHome(foldersPath()), detail: 'where Baton works' }]
}

const NOT_ON_PATH =
  'git-baton is not on the PATH. Hooks work without it, but the MCP server and the skills need it there.'

/** Sets the agents up for this user, and adds to the named folders. Running it again changes nothing. */
export async function installGlobally(agents: readonly Harness[], folders: readonly string[]): Promise<Outcome[]> {
  const manifest = globalManifest()
  // The launcher comes first, so that the manifest learns which folders had to be made above itself.
  const own = [...writeLauncher(manifest), ...writeFolders([...(namedFolders() ?? []), ...folders])]
  manifest.addAgents(agents.map(({ name }) => name))
  const files = await installHomeFiles(agents, manifest)
  const steps = await Promise.all(agents.map((agent) => notesOn(agent, homeOf(process.env), 'global')))
  const notes = [...steps.flat(), ...(isOnPath() ? [] : [NOT_ON_PATH])]
  return [...own, ...files, ...notes.map((text): Outcome => ({ kind: 'note', text }))]
}

/** Takes the git hooks out of adopted clones. One that cannot be changed stops no other. */
async function releaseAll(repos: readonly Repo[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = []
  for (const repo of repos.filter(isAdopted)) {
    const subject = fromHome(repo.root)
    try {
      const notes = (await release(repo)).filter(({ kind }) => kind !== 'change')
      outcomes.push({ kind: 'change', action: 'restored', subject, detail: 'git hooks and git config' }, ...notes)
    } catch (error) {
      outcomes.push(leftOut(subject, `could not be restored: ${explain(error)}`, true))
    }
  }
  return outcomes
}

/** Stops Baton working under these folders, and leaves the rest of the global set-up. */
export async function dropFolders(typed: readonly string[]): Promise<Outcome[]> {
  const named = namedFolders() ?? []
  const dropped = typed.map(absoluteFolder)
  const unknown = dropped.find((folder) => !named.includes(folder))
  if (unknown) {
    const hint = named.length > 0 ? `They are: ${named.map(fromHome).join(', ')}.` : undefined
    throw new UserError(`${fromHome(unknown)} is not one of the folders that \`baton init --global\` named.`, { hint })
  }
  const clones = knownClones()
  const changes = writeFolders(named.filter((folder) => !dropped.includes(folder)))
  return [...changes, ...(await releaseAll(clones.filter((repo) => !reaches('global', repo))))]
}

/** The marks of private sessions stay, since a clone with its own set-up could still capture those sessions. */
function removeOwnFolder(): void {
  const folder = globalPath(process.env)
  const hasMarks = listFolder(globalPath(process.env, 'private')).length > 0
  const gone = hasMarks
    ? listFolder(folder).flatMap((name) => (name === 'private' ? [] : join(folder, name)))
    : [folder]
  for (const path of gone) rmSync(path, { recursive: true, force: true })
}

/** Undoes `installGlobally` and every adoption. Each memory stays, and so do the user's own settings and rules. */
export async function uninstallGlobally(): Promise<Outcome[]> {
  const manifest = globalManifest()
  const outcomes = [...(await removeHomeFiles(manifest)), ...(await releaseAll(knownClones()))]
  // After a fault the manifest is kept for a second try. With no folder named, the hooks that remain do nothing.
  if (hasFault(outcomes)) return [...outcomes, ...writeFolders([])]

  const subject = fromHome(realPath(globalPath(process.env)))
  if (existsSync(globalPath(process.env))) outcomes.push({ kind: 'change', action: 'removed', subject, detail: '' })
  const launcher = launcherPath()
  manifest.delete()
  for (const name of ['folders', 'clones'] as const)
    rmSync(globalPath(process.env, name), { recursive: true, force: true })
  if (manifest.exists) manifest.restore(launcher, undefined, realPath(homeOf(process.env)))
  removeOwnFolder()

  const plugins = (await pluginAgents()).map(({ label }) => label)
  const text = `Baton's plugin is still in ${plugins.join(' and ')}, where it works in every repository until you remove it.`
  return plugins.length > 0 ? [...outcomes, { kind: 'note', text }] : outcomes
}
