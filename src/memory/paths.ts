/** Where things are on the memory branch, in format 1. */

export const MEMORY_REF = 'refs/baton/memory'
export const NOTES_REF = 'refs/notes/baton'
export const FORMAT = 1

export const FORMAT_FILE = 'baton.yaml'
export const INDEX_FILE = 'MEMORY.md'

export const SESSIONS = 'sessions'
export const FORGOTTEN = 'forgotten'
export const INTENTS = 'intents'
export const INDEX_LOG = 'audit/memory'
export const DECISION_LOG = 'audit/decisions'
export const AMENDMENT_LOG = 'audit/amendments'
export const HANDOVER_LOG = 'audit/handovers'
export const UNLINK_LOG = 'audit/unlinks'
export const DAY_LOG = 'audit/days'

/** `YYYY-MM-DD`, from an ISO time in UTC. */
export const dayOf = (time: string): string => time.slice(0, 10)

const dayFolder = (time: string) => dayOf(time).replaceAll('-', '/')

export const sessionFolder = (time: string): string => `${SESSIONS}/${dayFolder(time)}`
export const sessionPath = (name: string, startedAt: string): string => `${sessionFolder(startedAt)}/${name}.md`
export const dayLog = (time: string): string => `${DAY_LOG}/${dayFolder(time)}`
export const decisionLog = (time: string): string => `${DECISION_LOG}/${dayFolder(time).slice(0, 7)}`
export const dailyPath = (day: string): string => `daily/${day}.md`

export const isSessionPath = (path: string): boolean => /^sessions\/\d{4}\/\d\d\/\d\d\/[^/]+\.md$/.test(path)
export const isLogPath = (path: string): boolean => /^(audit\/.+|intents\/[^/]+\/audit\/[^/]+)\.jsonl$/.test(path)

/** The day of a path under `sessions/`, `audit/days/` or `daily/`. */
export const dayOfPath = (path: string): string | undefined =>
  /^(?:sessions|audit\/days)\/(\d{4}\/\d\d\/\d\d)\//.exec(path)?.[1]?.replaceAll('/', '-') ??
  /^daily\/(\d{4}-\d\d-\d\d)\.md$/.exec(path)?.[1]

export const isUnder = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`)
