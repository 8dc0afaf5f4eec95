import { setAdopted } from '../../sessions/coverage.ts'
import { setUninstalled, stopWatching, watchingSince } from '../../sessions/watching.ts'
import type { Step } from '../step.ts'

/**
 * Notes when watching began, so that sessions from before `init`, or from while Baton was
 * uninstalled, are not captured unasked.
 */
export const watching: Step = {
  install({ clone: { repo } }) {
    setUninstalled(repo, false)
    watchingSince(repo)
    return []
  },
  uninstall({ repo }) {
    setUninstalled(repo, true)
    setAdopted(repo, false)
    stopWatching(repo)
    return []
  },
}
