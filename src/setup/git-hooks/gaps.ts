import { basename, join } from 'node:path'
import { hooksFolder, isEnabled } from '../../git/settings.ts'
import { realPath } from '../files/disk.ts'
import { shownPath } from '../places.ts'
import { strangersInOwnFolder } from './changes.ts'
import type { Layout } from './layout.ts'
import { ownFolder } from './own-folder.ts'
import type { Surroundings } from './surroundings.ts'

/** What installing cannot mend, and the user must. */
export interface Gap {
  /** Whether a hook that should run does not. Otherwise the user chose this, or little is lost. */
  isBroken: boolean
  /** Whole sentences. */
  text: string
}

export const hooksOffGap = ({ userFolder }: Surroundings): Gap => ({
  isBroken: false,
  text: `Git hooks are off: core.hooksPath is ${userFolder}. Commits are still linked from transcripts, and \`baton sync\` shares.`,
})

/** The gaps that remain once the layout is in place. */
export function gapsIn(around: Surroundings, layout: Layout): Gap[] {
  const { repo, settings, userFolder, hidesPushes } = around
  const gaps: Gap[] = []
  const isRedirect = layout.place === 'redirect'
  if (isRedirect && realPath(hooksFolder(repo)) !== ownFolder(repo)) {
    const text = "Baton's git hooks do not run, because a later setting of core.hooksPath overrides them."
    gaps.push({ isBroken: true, text })
  }
  for (const path of strangersInOwnFolder(around)) {
    const [stranger, usual] = [shownPath(repo, path), join(userFolder, basename(path))]
    const text = isRedirect
      ? `Git runs ${stranger}, which Baton did not write, in place of ${usual}. Keep one of them, at the second path.`
      : `Git does not run ${stranger}, which Baton did not write. Join it with ${usual}, or delete it.`
    if (!basename(path).includes('.')) gaps.push({ isBroken: true, text })
  }
  const names = layout.scripts.flatMap(([path]) => [basename(path), `baton-${basename(path)}`])
  for (const key of new Set(names.map((name) => `hook.${name}.enabled`))) {
    if (settings.has(key) && !isEnabled(settings, key)) {
      gaps.push({ isBroken: true, text: `One of Baton's git hooks is turned off by the git setting ${key}.` })
    }
  }
  if (layout.followsTrackingRefs && hidesPushes) {
    const text =
      'This clone fetches only some branches, so Baton does not notice a push of any other. Run `baton sync` after such a push, or widen the fetch: git remote set-branches <remote> "*"'
    gaps.push({ isBroken: false, text })
  }
  return gaps
}
