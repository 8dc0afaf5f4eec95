import { localSetting, setSetting, unsetSetting } from '../../git/settings.ts'
import { describeObstacle, obstacleTo } from '../../sessions/capture/model/choices.ts'
import type { Installation, Outcome, Step } from '../step.ts'

const LLM_SETTING = 'baton.llm.compaction.llm'

/** Sets a key in the clone's git config. `uninstall` puts back what was there. */
export function setGitSetting(
  { clone, manifest }: Installation,
  key: string,
  value: string,
  detail: string,
): Outcome[] {
  const before = localSetting(clone.repo, key)
  if (before === value) return []
  manifest.noteSetting(key, before)
  setSetting(clone.repo, key, value)
  return [{ kind: 'change', action: 'set', subject: `git config ${key}`, detail }]
}

export const gitSettings: Step = {
  install(installation) {
    const { llm } = installation
    if (llm === undefined) return []
    const detail = llm === 'none' ? 'sessions are distilled offline' : `sessions are distilled by ${llm}, at your cost`
    const changes = setGitSetting(installation, LLM_SETTING, llm, detail)
    const obstacle = obstacleTo(llm)
    return obstacle ? [...changes, { kind: 'note', text: describeObstacle(obstacle) }] : changes
  },

  uninstall: ({ repo, manifest }) =>
    Object.entries(manifest.settings).flatMap(([key, before]): Outcome[] => {
      if ((localSetting(repo, key) ?? null) === before) return []
      if (before === null) unsetSetting(repo, key)
      else setSetting(repo, key, before)
      return [
        { kind: 'change', action: before === null ? 'removed' : 'restored', subject: `git config ${key}`, detail: '' },
      ]
    }),
}
