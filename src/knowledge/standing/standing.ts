/** What git alone says of an item. */
export type CodeState =
  | 'current' // made on the main branch, with no commit of its own
  | 'merged'
  | 'on-branch'
  | 'elsewhere' // on a branch that this clone lacks
  | 'files-gone'
  | 'abandoned'
  | 'dropped'
  | 'reverted'

/** Who corrected, retired or confirmed an item, and when. `id` is the event's. */
export interface Act {
  id: string
  author: string
  agent: string | null
  time: string
  /** Where the code was. */
  commit?: string
}

export interface Amended {
  /** `was` is the stored wording. A memory line has none, since its correction is a new line. */
  corrected?: Act & { was?: string }
  /** `overrules` is the standing that the item had. */
  confirmed?: Act & { overrules?: string }
  retired?: Act & { why: string | null }
}

/** How an item stands. */
export interface Standing extends Amended {
  state: CodeState | 'superseded' | 'retired' | 'done'
  /** The decision that superseded it, the event that retired it, or the commit, session or branch that did it. */
  by?: string
  /** An unmerged branch, on which alone it is superseded. */
  supersededOn?: string
  /** The other decisions that supersede what this one does. */
  conflictsWith?: string[]
  /** The paths and symbols that it cites and that the code has lost since. */
  gone?: string[]
  /** The decision that stands for this one, because it makes the same point. */
  repeatOf?: string
  /** The decisions that this one stands for. */
  repeats?: string[]
}

const ENDED: readonly Standing['state'][] = ['abandoned', 'dropped', 'reverted', 'superseded', 'retired', 'done']

export const stillHolds = ({ state }: Pick<Standing, 'state'>): boolean => !ENDED.includes(state)

export const shortId = (id: string): string => (/^[0-9a-f]+$/.test(id) ? id.slice(0, 8) : id)

/** An agent works under its user's name, and a reader needs to know which of them it was. */
export const whoDid = ({ author, agent }: Pick<Act, 'author' | 'agent'>): string =>
  agent ? `${author} (${agent})` : author

const GONE_NAMED = 3

function describeGone(gone: readonly string[]): string {
  const more = gone.length > GONE_NAMED ? ` and ${gone.length - GONE_NAMED} more` : ''
  return gone.length > 0 ? `gone from the code: ${gone.slice(0, GONE_NAMED).join(', ')}${more}` : 'its files are gone'
}

function describeState({ state, by = '', gone = [], retired }: Standing, branch: string): string {
  return {
    current: '',
    merged: 'merged',
    'on-branch': `not merged: on ${branch}`,
    elsewhere: `unconfirmed: on ${branch}`,
    'files-gone': describeGone(gone),
    abandoned: `abandoned with ${branch}`,
    dropped: `dropped from ${branch}`,
    reverted: 'reverted',
    superseded: `superseded by ${shortId(by)}`,
    retired: retired ? `retired by ${whoDid(retired)}` : 'retired',
    done: by ? `done in ${shortId(by)}` : 'done',
  }[state]
}

const disputesOf = ({ state, gone, supersededOn, conflictsWith = [] }: Standing) => [
  gone && state !== 'files-gone' && describeGone(gone),
  supersededOn && `superseded on ${supersededOn}`,
  conflictsWith.length > 0 && `conflicts with ${conflictsWith.map(shortId).join(', ')}`,
]

/** The state that `--json` gives. Programs know the released ones, to which a retired decision is a superseded one. */
const releasedState = ({ state }: Standing): Standing['state'] => (state === 'retired' ? 'superseded' : state)

/** The fields that every `--json` listing gives an item. */
export const standingFields = (item: Standing & { branch?: string }) => ({
  state: releasedState(item),
  holds: stillHolds(item),
  label: describeStanding(item, item.branch),
  supersededBy: releasedState(item) === 'superseded' ? (item.by ?? null) : null,
  supersededOn: item.supersededOn ?? null,
  conflictsWith: item.conflictsWith ?? [],
  doneIn: item.state === 'done' ? (item.by ?? null) : null,
  gone: item.gone ?? [],
  corrected: item.corrected ?? null,
  confirmed: item.confirmed ?? null,
  retired: item.retired ?? null,
  repeatOf: item.repeatOf ?? null,
  repeats: item.repeats ?? [],
})
export type StandingFields = ReturnType<typeof standingFields>

const DETACHED = 'a detached HEAD'
const joined = (labels: readonly (string | false | undefined)[]) => labels.filter(Boolean).join('; ')

/** The label that every listing gives an item. `branch` is the item's own. Empty where there is nothing to say. */
export function describeStanding(standing: Standing & { section?: string }, branch = DETACHED): string {
  const { state, section, corrected, confirmed } = standing
  return joined([
    corrected && `corrected by ${whoDid(corrected)}`,
    confirmed && stillHolds(standing) && `confirmed by ${whoDid(confirmed)}`,
    // On a step, "merged" alone would read as if it had been done.
    state === 'merged' && section === 'Next steps' ? 'open; the rest is merged' : describeState(standing, branch),
    ...disputesOf(standing),
  ])
}

/** Only the part of the label that should give pause to someone who is working on `headBranch`. */
export function caveatOf(item: Standing & { branch?: string }, headBranch: string | undefined): string {
  const isPlain = item.state === 'merged' || (item.state === 'on-branch' && item.branch === headBranch)
  return joined([!isPlain && describeState(item, item.branch ?? DETACHED), ...disputesOf(item)])
}

/** The label comes first, so that nobody reads a retired item as current. */
export const labelled = (label: string, text: string): string => (label ? `[${label}] ${text}` : text)
