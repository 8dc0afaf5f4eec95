import { captureSource } from '../../capture/capture.ts'
import { refreshLinks } from '../../capture/refresh-links.ts'
import { findUnlinked, type Unlinked } from '../../links/unlinked.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { areNotesCurrent } from '../../memory/notes/render.ts'
import { workerLockPath } from '../../queue/wake.ts'
import { readSince } from '../../sessions/watching.ts'
import { isLocked } from '../../util/lock.ts'
import { plural } from '../../util/text.ts'
import { drainQueue } from '../../worker/worker.ts'
import type { Check, Finding } from '../check.ts'

const SHOWN = 5

const listed = (commits: readonly string[]) =>
  commits
    .slice(0, SHOWN)
    .map((commit) => commit.slice(0, 7))
    .join(', ') + (commits.length > SHOWN ? ' and more' : '')

async function fill(clone: Clone, { missed }: Unlinked): Promise<void> {
  const [error] = await drainQueue(clone.repo)
  for (const source of new Set(missed.map((one) => one.source))) await captureSource(clone, source)
  await refreshLinks(clone)
  if (error) throw error
}

export const linksCheck: Check = {
  name: 'commits',
  async ofClone(clone) {
    const since = readSince(clone.repo)
    if (!since) return []
    const memory = await readMemory(clone, { readOnly: true })
    const unlinked = await findUnlinked(clone, memory, since)
    const { queued, missed, unexplained } = unlinked
    const gap = [...queued, ...missed.map(({ commit }) => commit)]
    const fix = () => fill(clone, unlinked)
    const isWorking = isLocked(workerLockPath(clone.repo))
    const findings: Finding[] = []
    if (gap.length > 0) {
      const text = `${plural(gap.length, 'unlinked commit')} still to be matched with a session: ${listed(gap)}.`
      findings.push({ level: isWorking ? 'note' : 'problem', text, fix })
    }
    if (!isWorking && !(await areNotesCurrent(clone, memory))) {
      findings.push({ level: 'warning', text: 'The notes do not show every link.', fix })
    }
    if (unexplained.length > 0) {
      const text = `Nothing ties ${plural(unexplained.length, 'recent commit')} to a session: ${listed(unexplained)}.`
      findings.push({ level: 'note', text, hint: 'If a session made one: baton link <commit> <session>' })
    }
    return findings.length > 0 ? findings : [{ level: 'ok', text: 'None is missing its link.' }]
  },
}
