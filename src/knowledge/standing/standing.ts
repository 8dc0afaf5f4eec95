/** How a decision stands against the code. */
export interface Standing {
  /** `current` was made on the main branch and has no commit of its own. `elsewhere` is on a branch that this clone lacks. */
  state:
    | 'current'
    | 'merged'
    | 'on-branch'
    | 'elsewhere'
    | 'files-gone'
    | 'abandoned'
    | 'dropped'
    | 'reverted'
    | 'superseded'
  /** The decision that superseded it. */
  by?: string
}

export const stillHolds = ({ state }: Standing): boolean =>
  state !== 'abandoned' && state !== 'dropped' && state !== 'reverted' && state !== 'superseded'

export const shortId = (id: string): string => id.slice(0, 8)

/** Empty where there is nothing to say. */
export function describeStanding({ state, by = '' }: Standing, branch = 'a detached HEAD'): string {
  return {
    current: '',
    merged: 'merged',
    'on-branch': `not merged: on ${branch}`,
    elsewhere: `unconfirmed: ${branch} is not in this clone, so it is unpushed or abandoned`,
    'files-gone': 'its files are gone',
    abandoned: `abandoned with ${branch}`,
    dropped: `dropped from ${branch}`,
    reverted: 'reverted',
    superseded: `superseded by ${shortId(by)}`,
  }[state]
}
