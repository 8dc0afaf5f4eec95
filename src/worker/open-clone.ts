import { type Flags, loadConfig } from '../config/load.ts'
import { type Repo, requireRepo } from '../git/repo.ts'
import { readSettings } from '../git/settings.ts'
import type { Clone } from '../memory/clone.ts'
import { personOf } from '../memory/person.ts'
import { createRedactor } from '../redact/redactor.ts'

/** Where every operation starts: by default, the repository around the working folder. */
export async function openClone(repo: Repo = requireRepo(process.cwd()), flags: Flags = {}): Promise<Clone> {
  const settings = readSettings(repo)
  const config = await loadConfig({ root: repo.root, git: settings }, flags)
  if (config['llm.compaction.llm'] !== 'none') (await import('../capture/model/choices.ts')).checkConfiguredLlm(config)
  return {
    repo,
    settings,
    config,
    person: personOf(settings, process.env),
    redact: createRedactor(config['redact.patterns']),
    renderIntents: async (draft, changed) => (await import('../workflow/render.ts')).renderIntents(draft, changed),
    dropLocalCopies: async (purged) => (await import('../sessions/purged.ts')).dropPurgedState(repo, purged),
  }
}
