import type { Clone } from '../memory/clone.ts'
import { matchTargets, sessionTarget, storedTargets, type Target } from '../memory/forget/find.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { knownSessions } from '../sessions/known.ts'
import { UserError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'

const SHOWN_MATCHES = 20

export const describeTarget = ({ kind, id, text }: Target): string =>
  `${kind} ${oneLine(id)}${text && `: ${clip(text, 160)}`}`

/** The one thing that was meant. A session that is still only a transcript here can be forgotten too. */
export async function findTarget(clone: Clone, memory: Snapshot, typed: string, forPurge: boolean): Promise<Target> {
  const pending = (await knownSessions(clone, memory)).filter(({ stored }) => !stored)
  const targets = [...storedTargets(memory, forPurge), ...pending.map((session) => sessionTarget(session, ''))]
  const found = matchTargets(targets, typed)
  const [first, second] = found
  if (!first) {
    throw new UserError(`Nothing in the memory matches "${oneLine(typed)}".`, {
      hint: "Give a session's name, an id or some of the text. If a teammate has just added it, run `baton sync` first.",
    })
  }
  if (!second) return first
  const lines = found.slice(0, SHOWN_MATCHES).map((target) => `  ${describeTarget(target)}`)
  throw new UserError([`"${oneLine(typed)}" matches ${found.length} records:`, ...lines].join('\n'), {
    hint: 'Nothing was forgotten. Run it again with the name or id of one.',
  })
}
