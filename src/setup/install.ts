import type { Repo } from '../git/repo.ts'
import type { Clone } from '../memory/clone.ts'
import { localPath } from '../memory/local.ts'
import { adoptIfNew, isAdopted, setAdopted } from '../sessions/coverage.ts'
import { isUninstalled, stopWatching } from '../sessions/watching.ts'
import { openClone } from '../worker/open-clone.ts'
import { outsideHooks } from './agents.ts'
import { Manifest } from './files/manifest.ts'
import { installGitHooks, withHooksLock } from './git-hooks/install.ts'
import { registerClone } from './global/clones.ts'
import { hasFault, type InitOptions, type Installation, type Outcome, type Removal, type Step } from './step.ts'
import { agentFiles } from './steps/agent-files.ts'
import { agentNotes } from './steps/agent-notes.ts'
import { gitHooks } from './steps/git-hooks.ts'
import { gitSettings } from './steps/git-settings.ts'
import { launcher } from './steps/launcher.ts'
import { modelStep } from './steps/model.ts'
import { notes } from './steps/notes.ts'
import { sharingStep } from './steps/sharing.ts'
import { watching } from './steps/watching.ts'

/** `init` runs these in order, and `uninstall` in reverse. */
const STEPS: Step[] = [sharingStep, launcher, agentFiles, gitHooks, gitSettings, modelStep, notes, agentNotes, watching]

async function runSteps(steps: readonly Step[], installation: Installation): Promise<Outcome[]> {
  const outcomes: Outcome[] = []
  for (const step of steps) outcomes.push(...((await step.install?.(installation)) ?? []))
  return outcomes
}

async function undoSteps(steps: readonly Step[], removal: Removal): Promise<Outcome[]> {
  const outcomes: Outcome[] = []
  for (const step of steps.toReversed()) outcomes.push(...((await step.uninstall?.(removal)) ?? []))
  // After a fault the manifest is kept, for a second try once the fault is mended.
  if (!hasFault(outcomes)) removal.manifest.delete()
  return outcomes
}

export async function install(clone: Clone, options: InitOptions): Promise<Outcome[]> {
  const { repo } = clone
  if (options.agents.length > 0) setAdopted(repo, false)
  else adoptIfNew(repo)
  if (isAdopted(repo)) registerClone(repo)
  const manifest = new Manifest(localPath(repo))
  manifest.addAgents(options.agents.map(({ name }) => name))
  return runSteps(STEPS, { ...options, clone, manifest })
}

/** Gives a newly adopted clone what `init` keeps in the git folder. It asks no remote, and touches no work tree. */
export async function finishAdoption(repo: Repo): Promise<void> {
  if (!isAdopted(repo)) return
  registerClone(repo)
  if (new Manifest(localPath(repo)).exists) return
  const clone = await openClone(repo)
  // Two workers may start at once, and git refuses a second writer of its config.
  await withHooksLock(repo, async () => {
    const manifest = new Manifest(localPath(repo))
    manifest.addAgents([])
    await runSteps([launcher, notes], { clone, manifest, agents: [], team: false })
    installGitHooks(repo)
  })
}

/** Undoes `install`, and opts the clone out of a global set-up and of plugins. The memory stays. */
export async function undoInstall(repo: Repo, options: { team: boolean }): Promise<Outcome[]> {
  const manifest = new Manifest(localPath(repo))
  const isOwnSetUp = manifest.exists || isUninstalled(repo) || isAdopted(repo) || (await outsideHooks(repo)).size > 0
  // Where the user has set nothing up, the committed files are all that there is to remove.
  return undoSteps(STEPS, { repo, manifest, team: options.team || !isOwnSetUp })
}

/** Undoes an adoption without opting the clone out, so that a later global set-up can adopt it again. */
export async function release(repo: Repo): Promise<Outcome[]> {
  const steps = STEPS.filter((step) => step !== agentFiles && step !== watching)
  const outcomes = await undoSteps(steps, { repo, manifest: new Manifest(localPath(repo)), team: false })
  setAdopted(repo, false)
  stopWatching(repo)
  return outcomes
}
