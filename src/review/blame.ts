import { statSync } from 'node:fs'
import { join } from 'node:path'
import { type BlamedLine, blameLines } from '../git/blame.ts'
import { lacksParents } from '../git/history.ts'
import { pathInRepo, type Repo } from '../git/repo.ts'
import { openHistory } from '../knowledge/history.ts'
import { type Range, rangesWritten, turnAt } from '../links/lines.ts'
import type { Clone } from '../memory/clone.ts'
import type { LinkEvent } from '../memory/links.ts'
import { groupBy } from '../util/collections.ts'
import { UserError } from '../util/errors.ts'
import { plainText, plural } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'

export interface Writer {
  link: LinkEvent
  turn: number
}

export interface Blame {
  path: string
  /** `commit` is null for a line that is not committed yet, and the rest for one that no session wrote. */
  lines: {
    line: number
    commit: string | null
    session: string | null
    agent: string | null
    turn: number | null
    text: string
  }[]
  /** The sessions of those lines, the one with the most first. */
  sessions: { name: string; agent: string | null; author: string; title: string; lines: number }[]
  /** The commits whose links do not say which lines are the session's, as those of the first release. */
  unknown: string[]
}

/** Gives the session and the turn that wrote a line, by these links of its commit. */
export function writerFinder(links: readonly LinkEvent[]): (line: BlamedLine) => Writer | undefined {
  const linksOf = groupBy(links, ({ commit }): string | undefined => commit)
  const parsed = new Map<string, Range[][]>()
  return ({ commit, path, lineThen }) => {
    const own = linksOf.get(commit) ?? []
    const ranges = parsed.get(`${commit} ${path}`) ?? own.map(({ data }) => rangesWritten(data.lines, path))
    parsed.set(`${commit} ${path}`, ranges)
    // In a squash two sessions may both have written the line, and the later one counts.
    return own
      .flatMap((link, at) => {
        const turn = turnAt(ranges[at] ?? [], lineThen)
        return turn ? { link, turn } : []
      })
      .at(-1)
  }
}

export function warnIfShallow(repo: Repo, commits: readonly string[]): void {
  if (lacksParents(repo, commits))
    addWarning('This clone is shallow, so its oldest commit stands for all before it. Run `git fetch --unshallow`.')
}

/** The session behind each line of a file, typed in `folder`. */
export async function blameFile(clone: Clone, folder: string, typed: string): Promise<Blame> {
  const { repo } = clone
  const path = pathInRepo(repo, folder, typed)
  const stat = statSync(join(repo.root, path), { throwIfNoEntry: false })
  if (!stat?.isFile()) throw new UserError(stat ? `${typed} is a folder, not a file.` : `There is no file ${typed}.`)
  const blamed = await blameLines(repo, path)
  const commits = [...new Set(blamed.flatMap(({ commit }) => commit ?? []))]
  warnIfShallow(repo, commits)
  const links = (await openHistory(clone, commits)).linksOf(commits)
  const writers = blamed.map(writerFinder(links))
  const bySession = groupBy(
    writers.flatMap((writer) => writer?.link ?? []),
    ({ session }) => session,
  )
  return {
    path,
    lines: blamed.map(({ line, commit = null, text }, at) => {
      const { link, turn = null } = writers[at] ?? {}
      return { line, commit, session: link?.session ?? null, agent: link?.agent ?? null, turn, text }
    }),
    sessions: [...bySession.values()]
      .flatMap((own) =>
        own.slice(0, 1).map(({ session: name, agent = null, author, data }) => ({
          name,
          agent,
          author,
          title: data.title,
          lines: own.length,
        })),
      )
      .sort((a, b) => b.lines - a.lines),
    unknown: [...new Set(links.flatMap(({ commit, data }) => (data.lines ? [] : commit)))],
  }
}

const ID_LENGTH = 8

function legendOf({ path, sessions, unknown }: Blame): string[] {
  const named = sessions.map(({ name, agent, author, title, lines }) => {
    return `${name} (${[author, agent].filter(Boolean).join(', ')}), ${plural(lines, 'line')}${title && `: ${title}`}`
  })
  const gap = `The links of ${plural(unknown.length, 'commit')} do not say which lines were written. \`baton capture --all\` adds that where the transcripts are.`
  return [
    ...(named.length > 0 ? named : [`No session is known to have written a line of ${path}.`]),
    ...(unknown.length > 0 ? [gap] : []),
  ]
}

/** Like `git blame`, and then what each session was about. */
export function describeBlame(blame: Blame, highlight = (id: string) => id): string {
  const widthOf = (texts: readonly (string | null)[]) => Math.max(0, ...texts.map((text) => text?.length ?? 0))
  const sessionWidth = widthOf(blame.sessions.map(({ name }) => name))
  const agentWidth = widthOf(blame.sessions.map(({ agent }) => agent))
  const rows = blame.lines.map(({ line, commit, session, agent, text }) => {
    const id = highlight((commit ?? '').slice(0, ID_LENGTH).padEnd(ID_LENGTH, '0'))
    const writer =
      sessionWidth > 0 ? `${(session ?? '').padEnd(sessionWidth)} ${(agent ?? '').padEnd(agentWidth)} ` : ''
    return `${id} ${writer}${String(line).padStart(String(blame.lines.length).length)}) ${plainText(text)}`.trimEnd()
  })
  return [...rows, '', ...legendOf(blame)].join('\n')
}

/** For an agent, which has the code already: a row for each run of lines that one turn wrote. */
export function summariseBlame(blame: Blame): string {
  const runs: { start: number; end: number; label: string }[] = []
  for (const { line, commit, session, turn } of blame.lines.filter((each) => each.session)) {
    const [last, label] = [runs.at(-1), `${session}, turn ${turn}, commit ${commit?.slice(0, ID_LENGTH)}`]
    if (last?.label === label && last.end + 1 === line) last.end = line
    else runs.push({ start: line, end: line, label })
  }
  return [
    ...legendOf(blame),
    ...runs.map(({ start, end, label }) => `${start}${end > start ? `-${end}` : ''}: ${label}`),
  ].join('\n')
}
