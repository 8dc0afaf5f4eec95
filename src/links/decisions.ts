import { type Item, isConfidentDecision } from '../conversation/summary.ts'
import { itemId } from '../memory/item-ids.ts'
import type { LinkedDecision } from '../memory/links.ts'
import type { RecordedDecision } from '../memory/recorded.ts'
import { clip, oneLine } from '../util/text.ts'
import type { Step } from './steps.ts'

/** Which decisions concern a commit. Pure. */

const TEXT_LENGTH = 1000
const QUOTE_LENGTH = 30

/** By its path or its name. A name with no dot, such as `build`, is also a word, so it needs its folder. */
function namesAny(text: string, files: readonly string[]): boolean {
  const words = new Set(text.split(/[^\p{L}\p{N}_./@+-]+/u).map((word) => word.replace(/^\.\/|\.$/g, '')))
  return files.some((file) => {
    const name = file.slice(file.lastIndexOf('/') + 1)
    return (name.includes('.') && words.has(name)) || (/[./A-Z]/.test(file) && words.has(file))
  })
}

/** The steps that an item may have come from: the one that says it, or else any of its turn. */
function originsOf(item: Item, steps: readonly Step[]): Step[] {
  const ofTurn = steps.filter(({ turn }) => turn.number === item.turn)
  if (ofTurn.length < 2 || item.speaker === 'user') return ofTurn
  const quote = item.text.slice(0, QUOTE_LENGTH)
  const saying = ofTurn.filter(({ entries }) =>
    entries.some((entry) =>
      oneLine('text' in entry ? entry.text : 'message' in entry ? entry.message : '').includes(quote),
    ),
  )
  return saying.length > 0 ? saying : ofTurn
}

export interface CommitContext {
  session: string
  items: readonly Item[]
  steps: readonly Step[]
  leading: readonly Step[]
  /** The commit's files, and the others that the session edited. */
  files: readonly string[]
  otherFiles: readonly string[]
  /** The turn in which the commit was made, if known. */
  lastTurn?: number
}

export function inferredConcerning(around: CommitContext): LinkedDecision[] {
  const { session, items, steps, leading, files, otherFiles, lastTurn = Number.POSITIVE_INFINITY } = around
  function concerns(item: Item): boolean {
    if (!isConfidentDecision(item) || item.turn > lastTurn) return false
    if (namesAny(item.text, files)) return true
    return !namesAny(item.text, otherFiles) && originsOf(item, steps).some((step) => leading.includes(step))
  }
  return items.filter(concerns).map((item) => {
    return { id: itemId(session, item), text: clip(item.text, TEXT_LENGTH), why: item.why, inferred: true }
  })
}

/** When the work on a commit went on, in ISO times. */
interface Period {
  from: string
  to: string
  /** The commit's parent: a decision made there was made on the way to it. */
  parent?: string
  /** The sessions that made the parent. What one recorded there with nothing left to commit is about the parent. */
  ofParent: readonly string[]
  /** Whose commit it is. */
  email: string
  branch?: string
  /** Ids of the decisions that are already linked to the session's earlier commits. */
  spent: ReadonlySet<string>
}

export function recordedConcerning(
  all: readonly RecordedDecision[],
  { session, files, otherFiles }: CommitContext,
  period: Period,
): LinkedDecision[] {
  const made = all.filter(({ time }) => time <= period.to)
  const retired = new Set(made.map(({ data }) => data.supersedes))
  function concerns({ id, time, data, ...by }: RecordedDecision): boolean {
    const said = `${data.text} ${data.why}`
    const isOwn = by.session === session
    const isAtParent = by.commit === period.parent
    if (!isOwn && isAtParent && !data.files?.length && period.ofParent.includes(by.session ?? '')) return false
    const isMeanwhile = time >= period.from || isAtParent
    if (namesAny(said, files)) return isOwn || isMeanwhile
    if (period.spent.has(id) || namesAny(said, otherFiles)) return false
    if (isOwn) return true
    const isNearby = data.files?.some((file) => files.includes(file)) || by.branch === period.branch
    return !by.session && by.email.toLowerCase() === period.email.toLowerCase() && isMeanwhile && isNearby
  }
  return made
    .filter((decision) => !retired.has(decision.id) && concerns(decision))
    .map(({ id, data }) => {
      return { id, text: clip(data.text, TEXT_LENGTH), why: clip(data.why, TEXT_LENGTH), inferred: false }
    })
}
