import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import type { Entry, Turn } from '../../conversation/turn.ts'
import { resolveIds, sinceOption, walkCommits } from '../../git/commits.ts'
import { findRepo, type Repo, repoHolding } from '../../git/repo.ts'
import { homeOf } from '../../harness/shared/places.ts'
import { listFolder } from '../../util/files.ts'
import { escapedForRegExp, isInside } from '../../util/roots.ts'
import { MINUTE_MS } from '../../util/time.ts'
import { type Bounds, subjectOf } from './narrow.ts'

/** Works out, from the disk and from git, which of a visitor's edits, commits and words are this repository's. */

const MAX_COMMITS_SEARCHED = 500

const entriesOf = (turns: readonly Turn[]) => turns.flatMap(({ entries }) => entries)

/** Each path that the turns changed, as they give it, with the repository that holds it. */
export function changedPaths(turns: readonly Turn[], folder: string): Map<string, Repo | undefined> {
  const paths = new Set(entriesOf(turns).flatMap((entry) => ('path' in entry ? entry.path : [])))
  return new Map([...paths].map((path) => [path, repoHolding(resolve(folder, path))]))
}

/** The commits that this clone has, by their id or, where git printed none, by their subject during their turn. */
function ownCommits(repo: Repo, turns: readonly Turn[]): Set<Entry> {
  const said = turns.flatMap((turn) =>
    turn.entries.flatMap((entry) => (entry.kind === 'commit' ? { entry, turn } : [])),
  )
  const shas = said.flatMap(({ entry }) => entry.sha ?? [])
  const ids = new Map(resolveIds(repo, shas).map((id, at) => [shas[at], id]))
  const startOf = ({ startedAt }: Turn) => (Date.parse(startedAt ?? '') || 0) - MINUTE_MS
  const first = said.find(({ entry }) => !entry.sha)
  const everywhere = ['--branches', '--ignore-missing', 'HEAD', `--max-count=${MAX_COMMITS_SEARCHED}`]
  const history = first ? walkCommits(repo, [...everywhere, sinceOption(startOf(first.turn))]) : []
  function isOwn({ entry, turn }: (typeof said)[number]): boolean {
    if (entry.sha) return ids.get(entry.sha) !== undefined
    // Some transcripts give a turn only the time of its prompt.
    const end = turn.endedAt === turn.startedAt ? Number.POSITIVE_INFINITY : Date.parse(turn.endedAt ?? '') + MINUTE_MS
    return history.some(
      ({ subject, authoredAt }) =>
        subject === subjectOf(entry.message) && authoredAt >= startOf(turn) && authoredAt <= end,
    )
  }
  return new Set(said.filter(isOwn).map(({ entry }) => entry))
}

/** The repositories that lie beside this one, or directly in the folder where the session began. */
const neighboursOf = (repo: Repo, folder: string): string[] =>
  [...new Set([folder, dirname(repo.root)])]
    .flatMap((parent) => listFolder(parent).map((name) => join(parent, name)))
    .filter((path) => path !== repo.root && existsSync(join(path, '.git')))

/** Only ASCII continues a name, since some languages put no space after one. */
function anyOf(names: readonly string[]): (text: string) => boolean {
  const distinct = [...new Set(names.filter(Boolean))]
  const pattern = new RegExp(`(?<![\\w-])(?:${distinct.map(escapedForRegExp).join('|')})(?![\\w-])`, 'i')
  return (text) => distinct.length > 0 && pattern.test(text)
}

/** `local` writes a text's paths as this repository names them. */
export function boundsOf(repo: Repo, folder: string, turns: readonly Turn[], local: (text: string) => string): Bounds {
  const paths = changedPaths(turns, folder)
  function sideOfPath(path: string): ReturnType<Bounds['sideOf']> {
    const holder = paths.get(path)
    if (holder?.commonDir === repo.commonDir) return 'ours'
    const whole = resolve(folder, path)
    // A formatter that was run from above stands for no work of its own.
    if (isInside(whole, repo.root)) return undefined
    const isAgentsOwn = whole.startsWith(`${homeOf(process.env)}${sep}.`) && !holder
    return holder || (!isAgentsOwn && isInside(folder, whole)) ? 'theirs' : undefined
  }
  const edited = entriesOf(turns).flatMap((entry) => (entry.kind === 'edit' ? entry.path : []))
  const filesOf = (side: string) => edited.filter((path) => sideOfPath(path) === side).map((path) => basename(path))
  const [ourFiles, theirFiles] = [filesOf('ours'), filesOf('theirs')]
  const otherRoots = [findRepo(folder), ...paths.values()].flatMap((other) =>
    other && other.commonDir !== repo.commonDir ? other.root : [],
  )
  // A name that this repository has too, such as `docs`, says nothing of another.
  const shared = new Set([basename(repo.root), ...listFolder(repo.root), ...ourFiles])
  const theirNames = [...[...otherRoots, ...neighboursOf(repo, folder)].map((root) => basename(root)), ...theirFiles]

  const namesOurs = anyOf([basename(repo.root), ...ourFiles.filter((file) => !theirFiles.includes(file))])
  const hasTheirName = anyOf(theirNames.filter((name) => !shared.has(name)))
  const namesTheirs = (text: string) => hasTheirName(local(text)) || local(text).includes(folder)
  const commits = ownCommits(repo, turns)
  function sideOf(entry: Entry): ReturnType<Bounds['sideOf']> {
    if ('path' in entry) return sideOfPath(entry.path)
    if (entry.kind !== 'commit') return undefined
    if (commits.has(entry)) return 'ours'
    // A superproject's commit that moves this submodule on is about no other work.
    return namesOurs(entry.message) && !namesTheirs(entry.message) ? undefined : 'theirs'
  }
  return { sideOf, namesOurs, namesTheirs }
}
