import { existsSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { type BlamedLine, blameLines } from '../git/blame.ts'
import { describeCommits, historyOf } from '../git/file-history.ts'
import { resolveCommit } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { pathInRepo } from '../git/repo.ts'
import { asTheyStand } from '../knowledge/current.ts'
import { decisionsOfLink, type History, openHistory } from '../knowledge/history.ts'
import { itemsOfSession } from '../knowledge/items.ts'
import { stillHolds } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { itemId } from '../memory/item-ids.ts'
import type { LinkEvent } from '../memory/links.ts'
import type { Session } from '../memory/session-file.ts'
import { readSessionsNamed } from '../memory/sessions.ts'
import { UserError } from '../util/errors.ts'
import { isInside } from '../util/roots.ts'
import { oneLine } from '../util/text.ts'
import { type Writer, warnIfShallow, writerFinder } from './blame.ts'
import { earlierDecisions, type LikelySession, likelySessions } from './likely.ts'
import { type PresentedDecision, present } from './present.ts'

/** What one session had to do with a commit. */
export interface Origin {
  name: string
  title: string
  author: string
  agent: string | null
  /** The evidence for the link. */
  via: string
  /** The link is only a guess. */
  likely: boolean
  /** How many of the commit's telling lines the session changed, and how many there are. */
  matched: [number, number] | null
  /** The turn that wrote the line in question. `request` is then what that turn was asked. */
  turn: number | null
  stage: string | null
  request: string
  decisions: PresentedDecision[]
  deadEnds: string[]
}

export interface Explanation {
  /** The way to the repository that answered, where that lies below the folder. Paths and names are then its own. */
  repository: string | null
  target: { kind: 'line' | 'file' | 'commit'; path: string | null; line: number | null }
  /** Newest first. For a file, only those that have a session. */
  commits: { id: string; author: string; time: string; subject: string; sessions: Origin[] }[]
  /** How many commits changed the target, shown or not. Zero for what is not committed yet. */
  total: number
  /** Where no session is known to have written the target: guesses at who did, and why the file was changed before. */
  likelySessions: LikelySession[]
  earlierDecisions: PresentedDecision[]
}

export const COMMITS_SHOWN = 10
const DEAD_ENDS_SHOWN = 5

interface Located {
  target: Explanation['target']
  commits: string[]
}

/** A file is preferred to a revision of the same name. A deleted file is still found in git's history. */
async function locate(repo: Repo, folder: string, typed: string): Promise<Located> {
  const [, file, number] = (!existsSync(join(folder, typed)) && /^(.+?):(\d+)(?::\d+)?$/.exec(typed)) || []
  const commit = file === undefined && !existsSync(join(folder, typed)) && resolveCommit(repo, typed)
  if (commit) return { target: { kind: 'commit', path: null, line: null }, commits: [commit] }

  const path = pathInRepo(repo, folder, file ?? typed)
  const stat = statSync(join(repo.root, path), { throwIfNoEntry: false })
  if (number !== undefined) {
    if (!stat?.isFile()) throw new UserError(`There is no file ${file}.`)
    return { target: { kind: 'line', path, line: Number(number) }, commits: [] }
  }
  const { commits } = await historyOf(repo, path || '.')
  if (!stat && commits.length === 0) throw new UserError(`"${typed}" is neither a file nor a commit here.`)
  return { target: { kind: 'file', path, line: null }, commits }
}

/** The dead ends met on the way to the commit or, if there are none, all of the session's. */
async function deadEndsOf(history: History, { data: { turns } }: LinkEvent, session: Session | undefined) {
  const stored = session ? itemsOfSession(session).filter(({ section }) => section === 'Dead ends') : []
  const judged = await asTheyStand(history.clone, history.memory, stored, { evidence: history })
  const all = judged.filter((item) => stillHolds(item))
  const onTheWay = all.filter(({ turn }) => turns && turn >= turns[0] && turn <= turns[1])
  return (onTheWay.length > 0 ? onTheWay : all).slice(0, DEAD_ENDS_SHOWN).map(({ text }) => text)
}

/**
 * A line that was moved goes back to where it was first written. If no session wrote it there, the commit that moved
 * it may have one, as `blame` would show.
 */
async function traceLine(clone: Clone, path: string, line: number) {
  async function trace(followsMoves: boolean) {
    const [blamed] = await blameLines(clone.repo, path, { line, followsMoves })
    const commits = blamed?.commit ? [blamed.commit] : []
    const history = await openHistory(clone, commits)
    return { commits, history, blamed, writer: blamed && writerFinder(history.linksOf(commits))(blamed) }
  }
  const first = await trace(true)
  if (first.writer || first.commits.length === 0) return first
  const last = await trace(false)
  return last.writer ? last : first
}

interface Traced {
  commits: string[]
  history: History
  blamed?: BlamedLine
  writer?: Writer
}

/** For a line, the link of its writer, or else those that do not say which lines are theirs. */
function linksBehind({ history, blamed, writer }: Traced, commits: readonly string[]): LinkEvent[] {
  if (writer) return [writer.link]
  return history.linksOf(commits).filter(({ data }) => !blamed || data.lines === undefined)
}

async function originOf(
  history: History,
  link: LinkEvent,
  session: Session | undefined,
  turn?: number,
): Promise<Origin> {
  const { via, likely = false, matched = null, stage = null, asked, request } = link.data
  const goal = likely ? undefined : session?.items.find(({ section }) => section === 'Goal')?.text
  const ofTurn = new Set(session?.items.flatMap((item) => (item.turn === turn ? itemId(session.name, item) : [])))
  // A link's copy of a decision does not say what that supersedes, which is how a conflict shows.
  const linked = decisionsOfLink(link).map((decision) => ({
    ...decision,
    supersedes: history.supersessions.find(([, by]) => by === decision.id)?.[0],
  }))
  const decisions = await present(history, linked)
  return {
    name: link.session,
    title: session?.title ?? link.data.title,
    author: session?.author ?? link.author,
    agent: session?.agent ?? link.agent ?? null,
    via,
    likely,
    matched,
    turn: turn ?? null,
    stage,
    request: asked?.find((one) => one.turn === turn)?.request || request || (goal ?? ''),
    decisions: decisions.toSorted((a, b) => Number(ofTurn.has(b.id)) - Number(ofTurn.has(a.id))),
    deadEnds: likely ? [] : await deadEndsOf(history, link, session),
  }
}

/** From `FILE:LINE`, `FILE` or `COMMIT`, typed in `folder`, to the sessions behind it. */
export async function explainTarget(clone: Clone, folder: string, typed: string): Promise<Explanation> {
  const { target, ...located } = await locate(clone.repo, folder, typed)
  const traced: Traced =
    target.path !== null && target.line !== null
      ? await traceLine(clone, target.path, target.line)
      : { ...located, history: await openHistory(clone, located.commits) }
  const { commits, history, writer } = traced
  if (target.kind !== 'commit') warnIfShallow(clone.repo, commits)
  const shown = target.kind === 'file' ? commits.filter(history.isLinked).slice(0, COMMITS_SHOWN) : commits
  const links = linksBehind(traced, shown)
  const sessions = readSessionsNamed(history.memory, links)
  const origins: Origin[] = []
  for (const link of links) {
    const session = sessions.find(({ name }) => name === link.session)
    origins.push(await originOf(history, link, session, writer?.turn))
  }
  const [newest] = links.length === 0 ? commits : []
  return {
    repository: isInside(clone.repo.root, folder) ? null : relative(folder, clone.repo.root),
    target,
    total: commits.length,
    commits: describeCommits(clone.repo, shown).map(({ id, author, time, subject }) => ({
      id,
      author: oneLine(author),
      time: new Date(time).toISOString(),
      subject: oneLine(subject),
      sessions: origins.filter((_, at) => links[at]?.commit === id),
    })),
    likelySessions: newest ? likelySessions(history, newest, traced.blamed?.path ?? target.path) : [],
    earlierDecisions: newest && traced.blamed ? await earlierDecisions(history, newest, traced.blamed.path) : [],
  }
}
