import { type Flags, loadConfig } from '../config/load.ts'
import type { Repo } from '../git/repo.ts'
import { readSettings } from '../git/settings.ts'
import type { Clone } from '../memory/clone.ts'
import { personOf } from '../memory/person.ts'
import { createRedactor } from '../redact/redactor.ts'
import { asActivity, endProblems } from '../sessions/problems.ts'
import { projectRepo } from '../sessions/project.ts'
import { patternsOfMain } from './main-patterns.ts'

/** Where every operation starts: by default, the project around the working folder. */
export async function openClone(repo: Repo = projectRepo(), flags: Flags = {}): Promise<Clone> {
  const settings = readSettings(repo)
  const config = await asActivity(repo, 'config', async () => {
    const loaded = await loadConfig(
      { root: repo.root, git: settings, morePatterns: (committed) => patternsOfMain(repo, committed) },
      flags,
    )
    if (loaded['llm.compaction.llm'] !== 'none')
      (await import('../capture/model/choices.ts')).checkConfiguredLlm(loaded)
    return loaded
  })
  const clone: Clone = {
    repo,
    settings,
    config,
    person: personOf(settings, process.env),
    redact: createRedactor(config['redact.patterns']),
    renderIntents: async (draft, changed) => (await import('../workflow/render.ts')).renderIntents(draft, changed),
    noteMarks: async (memory) => (await import('../knowledge/note-marks.ts')).noteMarksOf(clone, memory),
    async dropLocalCopies(purged) {
      const { dropPurgedState } = await import('../sessions/purged.ts')
      const { followPurge } = await import('../workflow/folder/purged.ts')
      dropPurgedState(repo, purged)
      followPurge(repo, purged)
    },
    noteExchanged: (hasPushed) => endProblems(repo, 'fetch', ...(hasPushed ? ['push', 'git pre-push'] : [])),
  }
  return clone
}
