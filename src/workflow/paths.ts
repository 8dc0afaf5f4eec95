import { INTENTS } from '../memory/paths.ts'

/** Where an intent's files are, on the memory branch and in the work tree. */

export const WORK_FOLDER = '.baton/work'
export const STATE_FILE = 'state.md'
export const OUTCOMES_FILE = 'OUTCOMES.md'
const GRAPH_FILE = 'workflow.yaml'
const AUDIT = 'audit'

export const isIntentId = (name: string): boolean => /^\w[\w-]{0,99}$/.test(name)

export const intentFolder = (id: string): string => `${INTENTS}/${id}`
export const auditFolder = (id: string): string => `${intentFolder(id)}/${AUDIT}`
export const graphPath = (id: string): string => `${intentFolder(id)}/${GRAPH_FILE}`

/** From the top of the work tree. */
export const recordPath = (id: string, ...inside: string[]): string => [WORK_FOLDER, id, ...inside].join('/')

const MAX_PATH_LENGTH = 400
// Leaves room for a conflict's suffix within the 255 bytes that file systems allow.
const MAX_NAME_BYTES = 180
const UNPORTABLE = /[\p{C}\\:]|^$|[. ]$|^\.git(modules|attributes|ignore)?$|^git\w*~\d/iu

/** Names that Baton uses at the top of an intent. Its local files there start with a dot. */
export const isReserved = (name: string): boolean =>
  name.startsWith('.') || [STATE_FILE, GRAPH_FILE, AUDIT].includes(name.toLowerCase())

/** Whether the path stays inside the record folder, on any system, and means nothing to git or Baton. */
export function isArtifactPath(path: string): boolean {
  const names = path.replace(/\.conflict-[0-9a-f]{40,64}$/, '').split('/')
  const isPortable = (name: string) => !UNPORTABLE.test(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES
  return path.length <= MAX_PATH_LENGTH && !isReserved(path.split('/')[0] ?? '') && names.every(isPortable)
}
