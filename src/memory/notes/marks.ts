import type { LinkEvent } from '../links.ts'

export type Stamps = Record<string, number>

/** What has been said of the linked decisions since their links were stored. */
export interface NoteMarks {
  /** The links of one commit, with their decisions as they now stand. */
  revise(links: readonly LinkEvent[]): LinkEvent[]
  /** By the id of each decision that `revise` may change, a number that differs whenever the result does. */
  stamps(): Stamps
  /** While this is the same, so are the stamps. */
  basis: number
  /** The ids that decisions supersede. An older release names an inferred one by an id that no link has. */
  superseded: Set<string>
}
