import type { Entry, Turn } from '../../conversation/turn.ts'

/** Sizes are in characters, and close to those of the JSON. */

const ENTRY_OVERHEAD = 45
const TURN_OVERHEAD = 100
const TIME_SIZE = 32
const FINGERPRINT_SIZE = 11

/** Each pool of entries is bounded on its own, so that none can push another out. */
export type Pool = 'talk' | 'edits' | 'reports'

export const poolOf = ({ kind }: Entry): Pool =>
  kind === 'edit' || kind === 'shell-edit' ? 'edits' : kind === 'report' ? 'reports' : 'talk'

function contentSize(entry: Entry): number {
  switch (entry.kind) {
    case 'prompt':
      return TURN_OVERHEAD + entry.text.length + (entry.question?.length ?? 0)
    case 'reply':
    case 'report':
    case 'plan':
      return entry.text.length
    case 'todos':
      return entry.todos.reduce((sum, todo) => sum + ENTRY_OVERHEAD + todo.text.length, 0)
    case 'edit':
      return (
        TIME_SIZE +
        entry.path.length +
        FINGERPRINT_SIZE * ((entry.added?.length ?? 0) + (entry.removed?.length ?? 0) + (entry.short?.length ?? 0))
      )
    case 'shell-edit':
      return TIME_SIZE + entry.path.length
    case 'command':
      return entry.command.length
    case 'commit':
      return entry.message.length + (entry.sha?.length ?? 0)
    case 'compaction':
      return entry.summary?.length ?? 0
  }
}

export const entrySize = (entry: Entry): number => ENTRY_OVERHEAD + contentSize(entry)

export function poolSizes(turns: readonly Turn[]): Record<Pool, number> {
  const sizes = { talk: 0, edits: 0, reports: 0 }
  for (const { entries } of turns) for (const entry of entries) sizes[poolOf(entry)] += entrySize(entry)
  return sizes
}
