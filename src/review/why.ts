import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { blameLine, describeCommits, historyOf } from '../git/file-history.ts'
import { lacksParents } from '../git/history.ts'
import { resolveCommit } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { pathInRepo } from '../git/repo.ts'
import { decisionsOfLink, openHistory } from '../knowledge/history.ts'
import type { Clone } from '../memory/clone.ts'
import type { LinkEvent } from '../memory/links.ts'
import type { Session } from '../memory/session-file.ts'
import { readSessionsNamed } from '../memory/sessions.ts'
import { UserError } from '../util/errors.ts'
import { oneLine } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { type PresentedDecision, present } from './present.ts'

/** What one session had to do with a commit. */
export interface Origin {
  name: string
  title: string
  author: string
  agent: string | null
  /** The evidence for the link. */
  via: string
  stage: string | null
  request: string
  decisions: PresentedDecision[]
  deadEnds: string[]
}

export interface Explanation {
  target: { kind: 'line' | 'file' | 'commit'; path: string | null; line: number | null }
  /** Newest first. For a file, only those that have a session. */
  commits: { id: string; author: string; time: string; subject: string; sessions: Origin[] }[]
  /** How many commits changed the target, shown or not. Zero for what is not committed yet. */
  total: number
}

export const COMMITS_SHOWN = 10
const DEAD_ENDS_SHOWN = 5

/** A file is preferred to a revision of the same name. A deleted file is still found in git's history. */
async function locate(
  repo: Repo,
  folder: string,
  typed: string,
): Promise<{ target: Explanation['target']; commits: string[] }> {
  const [, file, number] = (!existsSync(join(folder, typed)) && /^(.+?):(\d+)(?::\d+)?$/.exec(typed)) || []
  const commit = file === undefined && !existsSync(join(folder, typed)) && resolveCommit(repo, typed)
  if (commit) return { target: { kind: 'commit', path: null, line: null }, commits: [commit] }

  const path = pathInRepo(repo, folder, file ?? typed)
  const stat = statSync(join(repo.root, path), { throwIfNoEntry: false })
  if (number !== undefined) {
    if (!stat?.isFile()) throw new UserError(`There is no file ${file}.`)
    const line = Number(number)
    return { target: { kind: 'line', path, line }, commits: [(await blameLine(repo, path, line)) ?? []].flat() }
  }
  const { commits } = await historyOf(repo, path || '.')
  if (!stat && commits.length === 0) throw new UserError(`"${typed}" is neither a file nor a commit here.`)
  return { target: { kind: 'file', path, line: null }, commits }
}

/** The dead ends met on the way to the commit or, if there are none, all of the session's. */
function deadEndsOf({ data: { turns } }: LinkEvent, session: Session | undefined): string[] {
  const all = session?.items.filter(({ section }) => section === 'Dead ends') ?? []
  const onTheWay = all.filter(({ turn }) => turns && turn >= turns[0] && turn <= turns[1])
  return (onTheWay.length > 0 ? onTheWay : all).slice(0, DEAD_ENDS_SHOWN).map(({ text }) => text)
}

/** From `FILE:LINE`, `FILE` or `COMMIT`, typed in `folder`, to the sessions behind it. */
export async function explainTarget(clone: Clone, folder: string, typed: string): Promise<Explanation> {
  const { target, commits } = await locate(clone.repo, folder, typed)
  if (target.kind !== 'commit' && lacksParents(clone.repo, commits)) {
    addWarning('This clone is shallow, so its oldest commit stands for all before it. Run `git fetch --unshallow`.')
  }
  const history = await openHistory(clone, commits)
  const shown = target.kind === 'file' ? commits.filter(history.isLinked).slice(0, COMMITS_SHOWN) : commits
  const links = history.linksOf(shown)
  const sessions = readSessionsNamed(history.memory, links)
  const decisions = new Map((await present(history, links.flatMap(decisionsOfLink))).map((each) => [each.id, each]))

  function originOf(link: LinkEvent): Origin {
    const session = sessions.find(({ name }) => name === link.session)
    return {
      name: link.session,
      title: session?.title ?? link.data.title,
      author: session?.author ?? link.author,
      agent: session?.agent ?? link.agent ?? null,
      via: link.data.via,
      stage: link.data.stage ?? null,
      request: link.data.request || (session?.items.find(({ section }) => section === 'Goal')?.text ?? ''),
      decisions: link.data.decisions.flatMap(({ id }) => decisions.get(id) ?? []),
      deadEnds: deadEndsOf(link, session),
    }
  }
  return {
    target,
    total: commits.length,
    commits: describeCommits(clone.repo, shown).map(({ id, author, time, subject }) => ({
      id,
      author: oneLine(author),
      time: new Date(time).toISOString(),
      subject: oneLine(subject),
      sessions: links.filter(({ commit }) => commit === id).map(originOf),
    })),
  }
}
