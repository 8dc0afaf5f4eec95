import type { PastCommit } from '../../git/rewrite.ts'
import { randomId } from '../local.ts'
import { derivedId } from '../mint.ts'
import { INTENTS } from '../paths.ts'

/**
 * Tombstone ids for what is neither a session, an item nor a whole event. Each starts with its kind.
 * An older release keeps such a tombstone and honours its purge, but erases nothing by it.
 */

const FIELD = /^field-[0-9a-f]{16}-(.+)$/

/** One text of an event that has to stay, such as the feedback of a rejection. */
export const fieldId = (event: string, field: string): string => `field-${derivedId('field', field)}-${event}`
export const eventOfFieldId = (id: string): string | undefined => FIELD.exec(id)?.[1]

/** A workflow's id is a date, the first words of its description, and a random part. */
const WORKFLOW_ID = /\b(\d{6})-[a-z0-9-]+-([0-9a-f]{6,16})\b/g

/** The words in a workflow's id. */
export const workflowNameId = (workflow: string): string => `name-${workflow.replace(WORKFLOW_ID, '$1-$2')}`
export const randomPartOfNameId = (id: string): string | undefined => /^name-\d{6}-([0-9a-f]+)$/.exec(id)?.[1]

/** The text with `purged` for the words in each workflow id that passes the test. */
export const withoutWorkflowNames = (text: string, isForgotten: (nameId: string) => boolean): string =>
  text.replace(WORKFLOW_ID, (id, date, random) => (isForgotten(workflowNameId(id)) ? `${date}-purged-${random}` : id))

export const workflowOfPath = (path: string): string | undefined =>
  path.startsWith(`${INTENTS}/`) ? path.split('/')[1] : undefined

/** The same for an artifact's conflicting versions, and after its workflow has lost its name. */
const fileKey = (path: string) =>
  derivedId('file', withoutWorkflowNames(path, () => true).replace(/\.conflict-[0-9a-f]{40,64}$/, ''))

/** A whole file, or the whole folder of a workflow. */
export const fileId = (path: string): string => `file-${fileKey(path)}`

/** A line of a file that has no records of its own, such as an artifact. */
export const lineId = (path: string, line: string): string => `line-${fileKey(path)}-${derivedId('line', line.trim())}`
export const fileIdOfLineId = (id: string): string | undefined =>
  id.startsWith('line-') ? `file-${id.split('-')[1]}` : undefined

/** A commit's message, known by the parts of the commit that no purge changes. */
export function messageId({ people, message }: Pick<PastCommit, 'people' | 'message'>): string {
  const trailers = message.toString().match(/^Baton-(?:Clock|Events): .*/gm) ?? []
  return `message-${derivedId('message', people.split('\n')[0] ?? '', ...trailers)}`
}

/** The ref that holds a handover's work. */
export const snapshotId = (handover: string): string => `snapshot-${handover}`
export const handoverOfSnapshotId = (id: string): string | undefined => /^snapshot-([a-z0-9-]+)$/.exec(id)?.[1]

/** Asks for every earlier purge to be done again, after an older release stored some of that text anew. */
export const newRepeatId = (): string => `repeat-${randomId()}`
export const isRepeatId = (id: string): boolean => id.startsWith('repeat-')
