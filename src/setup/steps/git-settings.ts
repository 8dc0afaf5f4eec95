import { localSetting, setSetting, unsetSetting } from '../../git/settings.ts'
import type { Installation, Outcome, Step } from '../step.ts'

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
