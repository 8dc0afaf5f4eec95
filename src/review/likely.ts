import { readCommits } from '../git/commits.ts'
import { historyOf } from '../git/file-history.ts'
import { decisionsOfLink, type History } from '../knowledge/history.ts'
import { sessionFolder } from '../memory/paths.ts'
import { readSessions, readSessionsNamed } from '../memory/sessions.ts'
import { readUnlinks } from '../memory/unlinks.ts'
import { uniqueBy } from '../util/collections.ts'
import { compareText } from '../util/text.ts'
import { DAY_MS } from '../util/time.ts'
import { type PresentedDecision, present } from './present.ts'

/** What `why` can offer where no session is known to have written its target. */

export interface LikelySession {
  name: string
  title: string
  author: string
  agent: string
  /** Why it is offered. */
  reason: string
}

const DAYS_SEARCHED = 4
const MAX_SESSIONS = 3
const MAX_COMMITS = 10
const MAX_DECISIONS = 5

/** The sessions of the commit, and then those that edited the file, or any of the commit's, in the days before it. */
export function likelySessions(history: History, id: string, path: string | null): LikelySession[] {
  const { memory } = history
  const commit = readCommits(memory.repo, [id]).get(id)
  if (!commit) return []
  const links = history.linksOf([id])
  const linked = readSessionsNamed(memory, links).map((session) => {
    const isGuess = links.some((link) => link.session === session.name && link.data.likely)
    const reason = isGuess
      ? 'the commit follows up its work'
      : 'linked to the commit, but its edits do not have this line'
    return { ...session, reason }
  })
  const days = Array.from({ length: DAYS_SEARCHED }, (_, back) =>
    new Date(commit.authoredAt - back * DAY_MS).toISOString(),
  )
  const nearby = readSessions(memory, ...days.map(sessionFolder))
    .filter(({ startedAt }) => Date.parse(startedAt) < commit.committedAt + 1000)
    .sort((a, b) => compareText(b.startedAt, a.startedAt))
    .flatMap((session) => {
      const file = (path ? [path] : commit.files).find((each) => session.files.includes(each))
      return file ? { ...session, reason: `edited ${file} shortly before` } : []
    })
  const unlinked = readUnlinks(memory).flatMap((unlink) => (unlink.commit === id ? unlink.session : []))
  return uniqueBy([...linked, ...nearby], ({ name }) => name)
    .filter(({ name }) => !unlinked.includes(name))
    .slice(0, MAX_SESSIONS)
    .map(({ name, title, author, agent, reason }) => ({ name, title, author, agent, reason }))
}

/** The decisions behind the file's commits up to this one that still hold, newest first. */
export async function earlierDecisions(history: History, commit: string, path: string): Promise<PresentedDecision[]> {
  const { commits } = await historyOf(history.clone.repo, path, commit)
  const links = history.linksOf(commits.filter(history.isLinked).slice(0, MAX_COMMITS))
  const decisions = uniqueBy(
    links.toSorted((a, b) => compareText(b.time, a.time)).flatMap(decisionsOfLink),
    ({ id }) => id,
  )
  return (await present(history, decisions)).filter(({ holds }) => holds).slice(0, MAX_DECISIONS)
}
