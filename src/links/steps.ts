import type { Entry, Turn } from '../conversation/turn.ts'

/** Which parts of a conversation led to a commit. Pure. */

/** A commit's place in a conversation: after this many entries of this turn. */
export interface Mark {
  commit: string
  turn: number
  entries: number
  /** Whether the commit changed the file. */
  covers(file: string): boolean
}

/** A turn, or the part of one up to a commit. What is said after a turn's last commit belongs to that commit. */
export interface Step {
  turn: Turn
  entries: Entry[]
  /** Edited here, relative to the repository. */
  files: string[]
  /** The commits that end it, in order. */
  marks: Mark[]
}

export function stepsOf(turns: readonly Turn[], marks: readonly Mark[], filesOf: (part: Turn) => string[]): Step[] {
  return turns.flatMap((turn) => {
    const endOf = (mark: Mark) => Math.min(mark.entries, turn.entries.length)
    const own = marks.filter((mark) => mark.turn === turn.number)
    const ends = [...new Set(own.map(endOf))].sort((a, b) => a - b)
    const editsOn = turn.entries.slice(ends.at(-1)).some(({ kind }) => kind === 'edit')
    const cuts = ends.length === 0 || editsOn ? [...ends, turn.entries.length] : ends
    return cuts.map((cut, at): Step => {
      const entries = turn.entries.slice(cuts[at - 1] ?? 0, at === cuts.length - 1 ? undefined : cut)
      return { turn, entries, files: filesOf({ ...turn, entries }), marks: own.filter((mark) => endOf(mark) === cut) }
    })
  })
}

/** For each of the commit's files, the steps that edited it since the session last had it committed. */
function uncommittedEdits(steps: readonly Step[], target: Mark): Map<string, Step[]> {
  const edits = new Map<string, Step[]>()
  for (const step of steps) {
    for (const file of step.files) if (target.covers(file)) edits.set(file, [...(edits.get(file) ?? []), step])
    for (const mark of step.marks) {
      if (mark === target) return edits
      for (const file of edits.keys()) if (mark.covers(file)) edits.delete(file)
    }
  }
  return edits
}

/** The turns that wrote the commit's lines. Where they alone tie it to the session, other edits did not go into it. */
export interface Writing {
  turns: ReadonlySet<number>
  isAllEvidence: boolean
}

function editingSteps(steps: readonly Step[], target: Mark, writing: Writing): Step[] {
  const uncommitted = [...uncommittedEdits(steps, target).values()].flat()
  const wrote = ({ turn }: Step) => writing.turns.has(turn.number)
  // After a partial commit, a file that counts as committed still has lines that wait.
  const leftBehind = steps.filter(
    (step) => wrote(step) && step.files.some(target.covers) && !uncommitted.some(({ turn }) => turn === step.turn),
  )
  return [...leftBehind, ...(writing.isAllEvidence && writing.turns.size > 0 ? uncommitted.filter(wrote) : uncommitted)]
}

/** The steps that edited the commit's files, with the talk that led up to them and on to the commit. In order. */
export function stepsLeadingTo(steps: readonly Step[], target: Mark, writing: Writing): Step[] {
  const editing = new Set(editingSteps(steps, target, writing))
  const last = steps.findIndex(({ marks }) => marks.includes(target))
  const leading: Step[] = []
  // A step with no edits belongs to the work that follows it.
  let isOurs = true
  for (const step of steps.slice(0, last + 1).reverse()) {
    const isOthers = step.files.length > 0 || step.marks.some((mark) => mark !== target)
    if (editing.has(step)) isOurs = true
    else if (isOthers) isOurs = false
    if (isOurs) leading.unshift(step)
  }
  return leading.length > 0 ? leading : steps.slice(last, last + 1)
}
