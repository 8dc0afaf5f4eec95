import type { Repo } from '../git/repo.ts'
import type { Clone } from '../memory/clone.ts'
import { localPath } from '../memory/local.ts'
import { isUninstalled } from '../sessions/watching.ts'
import { Manifest } from './files/manifest.ts'
import type { InitOptions, Outcome, Step } from './step.ts'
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

export async function install(clone: Clone, options: InitOptions): Promise<Outcome[]> {
  const manifest = new Manifest(localPath(clone.repo))
  manifest.addAgents(options.agents.map(({ name }) => name))
  const outcomes: Outcome[] = []
  for (const step of STEPS) outcomes.push(...((await step.install?.({ ...options, clone, manifest })) ?? []))
  return outcomes
}

/** Undoes `install`. The memory stays. */
export async function undoInstall(repo: Repo, options: { team: boolean }): Promise<Outcome[]> {
  const manifest = new Manifest(localPath(repo))
  // Where `init` never ran, the committed files are all that there is to remove.
  const team = options.team || !(manifest.exists || isUninstalled(repo))
  const outcomes: Outcome[] = []
  for (const step of STEPS.toReversed()) outcomes.push(...((await step.uninstall?.({ repo, manifest, team })) ?? []))
  // After a fault the manifest is kept, for a second try once the fault is mended.
  if (!outcomes.some((outcome) => outcome.kind === 'left-out' && outcome.fault)) manifest.delete()
  return outcomes
}
