import { treeOf } from '../../git/history.ts'
import type { NewObjects } from '../../git/new-objects.ts'
import { isAncestor } from '../../git/refs.ts'
import type { Clone } from '../clone.ts'
import { Draft } from '../draft.ts'
import type { Tombstone } from '../forget/tombstone.ts'
import { assertWritable, formatOf } from '../format.ts'
import { FORMAT } from '../paths.ts'
import { writeDraftTree } from '../swap.ts'
import { type UpkeepOptions, upkeepCommit } from './commit.ts'
import { type MergedRecords, mergeRecords, type Tip } from './records.ts'

export interface Merge {
  /** The commit that holds both sides. It may be one of the two. */
  tip: string
  /** The purges that it brings to our side. */
  purges: Tombstone[]
}

/** Starts from the side that needs fewer edits, so that less is rendered again. Both clones would choose the same side. */
async function writeTree(clone: Clone, objects: NewObjects, [a, b]: [Tip, Tip], { edits }: MergedRecords) {
  const isFirst = edits[0].size === edits[1].size ? a.tip > b.tip : edits[0].size < edits[1].size
  const draft = new Draft(clone, isFirst ? a : b)
  for (const [path, entry] of edits[isFirst ? 0 : 1]) draft.edits.set(path, entry)
  draft.witness((isFirst ? b : a).clock())
  return { tree: await writeDraftTree(clone, objects, draft), clock: draft.clock }
}

/**
 * Joins two tips, of which theirs is not an ancestor of ours. The tree is the merge of the two trees, even where
 * git would fast-forward: a descendant may have lost a record or a tombstone. Only the parents vary:
 * 1. Both have the same purges: both tips, or theirs alone if it descends from ours.
 * 2. One side lacks a purge: the other alone, since the history of the first holds what was purged.
 * 3. Each lacks one: ours alone, after it has been rewritten without what they purged.
 */
export async function mergeTips(
  clone: Clone,
  objects: NewObjects,
  ours: Tip,
  theirs: Tip,
  manner: UpkeepOptions,
): Promise<Merge> {
  const { repo } = clone
  const records = await mergeRecords(objects, ours, theirs)
  const [purges, unknownToThem] = records.lacks
  const isBehind = isAncestor(repo, ours.tip, theirs.tip)

  let parents = isBehind ? [theirs] : [ours, theirs]
  if (unknownToThem.length > 0) parents = [ours]
  else if (purges.length > 0) parents = [theirs]
  const mustRewrite = purges.length > 0 && unknownToThem.length > 0
  const only = parents.length === 1 && !mustRewrite ? parents[0] : undefined
  if (only && records.edits[only === ours ? 0 : 1].size === 0) return { tip: only.tip, purges }

  const format = Math.max(formatOf(ours) ?? FORMAT, formatOf(theirs) ?? FORMAT)
  // A newer format has its own merge rules, so this version fast-forwards to it without changing its tree.
  if (format > FORMAT && isBehind) return { tip: theirs.tip, purges }
  if (!manner.preview) assertWritable(format)
  const { tree, clock } = await writeTree(clone, objects, [ours, theirs], records)
  if (only && tree === treeOf(repo, only.tip)) return { tip: only.tip, purges }

  let ids = parents.map(({ tip }) => tip)
  if (mustRewrite && !manner.preview) {
    const { rewriteWithout } = await import('../forget/history.ts')
    ids = [(await rewriteWithout(clone, objects, ours.tip, purges)).tip]
  }
  const subject = `memory: merge${purges.length + unknownToThem.length > 0 ? ' across a purge' : ''}`
  return { tip: await upkeepCommit(clone, objects, { subject, clock, tree, parents: ids }, manner), purges }
}
