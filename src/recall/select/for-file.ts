import { statSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { Item } from '../../conversation/summary.ts'
import type { Session } from '../../memory/session-file.ts'
import { pathsIn } from '../../search/terms.ts'
import { readText } from '../../util/files.ts'
import { LIMITS } from '../../util/limits.ts'
import { DAY_MS } from '../../util/time.ts'
import { type Candidate, type Entry, isLesson, KEY, type RecallIndex } from '../index/entry.ts'
import { isLeftOut, type Situation } from './situation.ts'

export interface TouchedFile {
  /** From the top of the repository. */
  path: string
  /** Its text, which is read only to look for names in it, and is never told. */
  text(): string
}

/** Undefined for anything but a file. A word of a shell command may even be too long for a path. */
export function sizeOfFile(path: string): number | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats?.isFile() ? stats.size : undefined
  } catch {
    return undefined
  }
}

export function touchedFile(root: string, path: string): TouchedFile {
  let text: string | undefined
  function read(): string {
    const size = sizeOfFile(join(root, path))
    return size !== undefined && size <= LIMITS.artifactBytes ? (readText(join(root, path)) ?? '') : ''
  }
  return { path, text: () => (text ??= read()) }
}

const ENTRIES_READ = 12
const MAX_CANDIDATES = 8
/** Work that changed more files than this was not all about any one of them. */
const FOCUSED_FILES = { inferred: 2, recorded: 5 }
const IDENTIFIERS = /\b\w*(?:[a-z][A-Z]|[a-zA-Z]_[a-zA-Z])\w+/g
const MIN_IDENTIFIER_LENGTH = 6

/** A bare `index.ts` may be any of dozens, so it counts only from work that changed this one. */
function names(text: string, path: string, wasChanged: boolean): boolean {
  return pathsIn(text).some((named) => {
    const mention = named.replace(/^(\.\/|@)/, '')
    return mention === path || (path.endsWith(`/${mention}`) && (wasChanged || mention.includes('/')))
  })
}

/** Why a lesson concerns the file, with a score. Nothing if it does not. */
function tieOf(item: Item, entry: Entry, { path, text }: TouchedFile): { score: number; reason: string } | undefined {
  const wasChanged = entry.files.includes(path)
  const isRecorded = 'record' in entry
  if (names(item.text, path, wasChanged || isRecorded)) return { score: 3, reason: `names ${posix.basename(path)}` }
  if (!wasChanged) return undefined
  const symbol = item.text
    .match(IDENTIFIERS)
    ?.find((name) => name.length >= MIN_IDENTIFIER_LENGTH && text().includes(name))
  if (symbol) return { score: 2, reason: `names ${symbol}, which is in ${path}` }
  const isFocused = entry.files.length <= FOCUSED_FILES[isRecorded ? 'recorded' : 'inferred']
  return isFocused ? { score: 1, reason: `made while ${path} was being changed` } : undefined
}

const entriesWith = (index: RecallIndex, key: string, limit: number) =>
  index
    .postings(key)
    .listed.slice(0, limit)
    .map(([number]) => number)

/** The decisions and dead ends that concern these files: the recorded first, then the closest, then the newest. */
export function forFiles(index: RecallIndex, files: readonly TouchedFile[], situation: Situation): Candidate[] {
  const found = files.flatMap((file) => {
    const keys = [KEY.recorded, KEY.lesson, KEY.named].map((key) => key(file.path))
    const entries = [...new Set(keys.flatMap((key) => entriesWith(index, key, ENTRIES_READ)))].map(index.entry)
    return entries
      .filter((entry) => !isLeftOut(entry, situation))
      .flatMap((entry) =>
        entry.items.filter(isLesson).flatMap((item) => {
          const tie = tieOf(item, entry, file)
          const bonus = ('record' in entry ? 3 : 0) + (item.section === 'Dead ends' ? 0.5 : 0)
          return tie ? { entry, item, score: tie.score + bonus, reasons: [tie.reason] } : []
        }),
      )
  })
  return found
    .sort((a, b) => b.score - a.score || Date.parse(b.entry.endedAt) - Date.parse(a.entry.endedAt))
    .slice(0, MAX_CANDIDATES)
}

/** A branch that has lain still for longer is more likely abandoned than about to be merged. */
const ACTIVE_DAYS = 30
const EDITS_READ = 8

/** A session that changed a file on a branch of its own. */
export interface WorkElsewhere {
  session: Session & { branch: string }
  path: string
}

/** The newest first. Whose work it is, and whether it has been merged, is not known here. */
export function workElsewhere(index: RecallIndex, paths: readonly string[], situation: Situation): WorkElsewhere[] {
  return paths.flatMap((path) =>
    entriesWith(index, KEY.editedOnBranch(path), EDITS_READ)
      .map(index.entry)
      .flatMap((entry) => {
        const { branch, endedAt } = entry
        const isActive = index.newest - Date.parse(endedAt) < ACTIVE_DAYS * DAY_MS
        if ('record' in entry || !branch || branch === situation.branch || !isActive) return []
        return isLeftOut(entry, situation) ? [] : { session: { ...entry, branch }, path }
      }),
  )
}
