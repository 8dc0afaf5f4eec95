import type { Entry, Turn } from '../../conversation/turn.ts'
import { sentencesOf } from '../../distill/offline/sentences.ts'

/**
 * Keeps of a conversation what concerns one repository. What is kept may be pushed to that repository's remote, so
 * talk that could be about another is left out. Pure.
 */

export interface Bounds {
  /** Whose work an edit or a commit is. Undefined for nobody's, such as a scratch file. */
  sideOf(entry: Entry): 'ours' | 'theirs' | undefined
  /** Whether the text names this repository, or a file that was edited in it. */
  namesOurs(text: string): boolean
  namesTheirs(text: string): boolean
}

/** A sentence that joins two matters may name only one of them. */
const JOINS = /\b(?:and|also|both|then|while|whereas|plus)\b|[;；、]/i

function narrowTurn({ entries }: Turn, { sideOf, namesOurs, namesTheirs }: Bounds): Entry[] {
  const isPlainlyOurs = (text: string) => namesOurs(text) && !namesTheirs(text) && !JOINS.test(text)
  const sides = entries.map(sideOf)
  const prompt = entries.find((entry) => entry.kind === 'prompt')?.text ?? ''
  /** Whether talk that names nothing counts as ours. It ends at the first mention of another repository. */
  let isOnTopic = !sides.includes('theirs') && (sides.includes('ours') || isPlainlyOurs(prompt))

  function isKept(text: string): boolean {
    isOnTopic &&= !namesTheirs(text)
    return isOnTopic || isPlainlyOurs(text)
  }
  function keptOf(text: string): string {
    if (isOnTopic && !namesTheirs(text)) return text
    const lines = text.split('\n').flatMap((line) => sentencesOf(line).filter(isKept).join(' ') || [])
    return lines.join('\n')
  }

  return entries.flatMap((entry, at): Entry | [] => {
    switch (entry.kind) {
      case 'edit':
      case 'shell-edit':
        return sides[at] === 'ours' ? entry : []
      case 'commit':
        // One with no id is known only by its subject, which a commit elsewhere may share.
        return sides[at] === 'ours' ? { ...entry, message: entry.sha ? entry.message : subjectOf(entry.message) } : []
      case 'command':
        return isOnTopic && !namesTheirs(entry.command) ? entry : []
      case 'todos': {
        const todos = entry.todos.filter(({ text }) => isPlainlyOurs(text))
        return todos.length > 0 ? { ...entry, todos } : []
      }
      case 'compaction':
        return []
      default: {
        const isAsked = entry.kind !== 'prompt' || !entry.question || isKept(entry.question)
        const text = isAsked && keptOf(entry.text)
        return text ? { ...entry, text } : []
      }
    }
  })
}

export const subjectOf = (message: string): string => message.split('\n', 1)[0]?.trim() ?? ''

/** Nothing at all, unless the session edited or committed in the repository. */
export function narrowTurns(turns: readonly Turn[], bounds: Bounds): Turn[] {
  if (!turns.some(({ entries }) => entries.some((entry) => bounds.sideOf(entry) === 'ours'))) return []
  return turns
    .map((turn) => ({ ...turn, entries: narrowTurn(turn, bounds) }))
    .filter(({ entries }) => entries.length > 0)
}
