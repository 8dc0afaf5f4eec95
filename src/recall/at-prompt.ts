import { readSeen } from '../sessions/seen.ts'
import type { RecallIndex } from './index/entry.ts'
import { forPrompt } from './select/for-prompt.ts'
import { hasSubject, questionOf } from './select/question.ts'
import { glance, type Listener, situationOf } from './tell/listener.ts'
import { readTold } from './tell/told.ts'
import { untold } from './tell/vet.ts'

/** A few more than fit in the default budget, since some will prove not to hold. */
export const ITEMS_JUDGED = 14

/** What the prompt hook adds, or ''. A session that opened with a clear had no brief, so its first prompt brings the rules. */
export async function recallAtPrompt(listener: Listener, prompt: string): Promise<string> {
  const { repo, reader } = listener
  const question = questionOf(prompt)
  const seen = readSeen(repo, reader)
  const followsClear = seen?.cleared !== undefined
  if (!hasSubject(question) && !followsClear) return ''
  const told = readTold(repo, reader)
  const needsRules = followsClear && !told.wasBriefed
  const situation = { ...situationOf(repo, reader, told), isUnderWay: (seen?.prompts ?? 0) > 1 }
  const select = (index: RecallIndex) =>
    hasSubject(question) ? untold(forPrompt(index, question, situation), told.keys, ITEMS_JUDGED) : []
  const glanced = glance(repo, select)
  if (glanced.found?.length === 0 && !needsRules) return ''
  return (await import('./tell/of-prompt.ts')).tellOfPrompt(listener, glanced, told, needsRules)
}
