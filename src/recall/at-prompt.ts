import { readSeen } from '../sessions/seen.ts'
import { mayHaveSubject } from './index/common-words.ts'
import type { Listener } from './tell/listener.ts'

/** What the prompt hook adds, or ''. Most prompts are errands, for which no more of recall is loaded. */
export async function recallAtPrompt(listener: Listener, prompt: string): Promise<string> {
  const seen = readSeen(listener.repo, listener.reader)
  if (!mayHaveSubject(prompt) && seen?.cleared === undefined) return ''
  return (await import('./tell/look-up-prompt.ts')).lookUpPrompt(listener, prompt, seen)
}
