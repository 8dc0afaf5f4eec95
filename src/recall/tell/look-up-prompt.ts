import type { Seen } from '../../sessions/seen.ts'
import type { RecallIndex } from '../index/entry.ts'
import { forPrompt } from '../select/for-prompt.ts'
import { hasSubject, questionOf } from '../select/question.ts'
import { glance, type Listener, situationOf } from './listener.ts'
import { readTold } from './told.ts'
import { ITEMS_JUDGED, untold } from './vet.ts'

/** A session that opened with a clear had no brief, so its first prompt brings the rules. */
export async function lookUpPrompt(listener: Listener, prompt: string, seen: Seen | undefined): Promise<string> {
  const { repo, reader } = listener
  const question = questionOf(prompt)
  const followsClear = seen?.cleared !== undefined
  if (!hasSubject(question) && !followsClear) return ''
  const told = readTold(repo, reader)
  const needsRules = followsClear && !told.wasBriefed
  const situation = { ...situationOf(repo, reader, told), isUnderWay: (seen?.prompts ?? 0) > 1 }
  const select = (index: RecallIndex) =>
    hasSubject(question) ? untold(forPrompt(index, question, situation), told.keys, ITEMS_JUDGED) : []
  const glanced = glance(repo, select)
  if (glanced.found?.length === 0 && !needsRules) return ''
  return (await import('./of-prompt.ts')).tellOfPrompt(listener, glanced, told, needsRules)
}
