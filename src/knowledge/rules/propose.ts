import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { randomId } from '../../memory/local.ts'
import { actorOf, newEvent } from '../../memory/mint.ts'
import { INDEX_LOG } from '../../memory/paths.ts'
import { commitChange } from '../../memory/write.ts'
import type { NamedSession } from '../../sessions/current.ts'
import { isPrivate } from '../../sessions/private.ts'
import { storable } from '../record.ts'
import { binds, readRules } from './in-force.ts'
import { changePersonal, projectNames } from './personal.ts'
import { lineOfRule } from './rule.ts'
import { RULE_PROPOSED } from './team-log.ts'

interface Correction {
  text: string
  /** The user's own words. */
  quote?: string
  /** From the top of the repository. */
  paths?: readonly string[]
}

/** Makes a rule hold at once for this user, and suggests it to the team. From a private session it stays personal. */
export async function proposeRule(
  clone: Clone,
  correction: Correction,
  session?: NamedSession,
): Promise<{ id: string; text: string }> {
  const paths = (correction.paths ?? []).filter(Boolean).map(clone.redact)
  const text = lineOfRule({ text: storable(clone, correction.text, 'The rule'), paths })
  const quote = correction.quote?.trim() ? storable(clone, correction.quote, 'The quote') : undefined
  const { rules } = readRules(clone, await readMemory(clone))
  const known = rules.find((rule) => binds(rule, clone) && lineOfRule(rule) === text)
  if (known) return { id: known.id, text }

  const id = randomId()
  if (session && isPrivate(clone.repo, session)) {
    await changePersonal([{ id, time: new Date().toISOString(), text, project: projectNames(clone) }], [])
    return { id, text }
  }
  const event = newEvent(actorOf(clone, session), RULE_PROPOSED, { text, quote }, id)
  await commitChange(clone, (draft) => {
    draft.append(INDEX_LOG, event)
    return { ...event, subject: `memory: suggest ${text}`, details: [] }
  })
  return { id, text }
}
