import { forgetSince, watchingSince } from '../../sessions/since.ts'
import { setUninstalled } from '../../sessions/uninstalled.ts'
import type { Step } from '../step.ts'

/** Sessions from before `init`, or from while Baton was uninstalled, are not swept up unasked. */
export const watching: Step = {
  install({ clone: { repo } }) {
    setUninstalled(repo, false)
    watchingSince(repo)
    return []
  },
  uninstall({ repo }) {
    setUninstalled(repo, true)
    forgetSince(repo)
    return []
  },
}
