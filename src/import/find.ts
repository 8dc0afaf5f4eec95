import { statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { FORMAT_FILE, INDEX_FILE } from '../memory/paths.ts'
import { UserError } from '../util/errors.ts'
import { readRecord, STATE_FILE } from './ai-dlc/intent-folder.ts'
import { readCtxloom } from './ctxloom.ts'
import type { Importable } from './importable.ts'
import { dayOfFile, readMemoryFolder } from './memory-folder.ts'
import { isNamed, type Reader } from './reader.ts'

/** Only the folders on the way to the usual places are entered, so a stray MEMORY.md in the code is not taken. */
const ON_THE_WAY = /\/(memory|\.ctxloom|distilled|\.ctxloom\/sessions|aidlc|aidlc-docs|(spaces|intents)(\/[^/]+)?)$/i
const CTXLOOM_FOLDER = /\/(distilled|\.ctxloom\/sessions)$/i
const AI_DLC_SPACE = /\/spaces\/[^/]+\/(memory|codekb|knowledge)$/i

const is = (pattern: RegExp, path: string) => pattern.test(path.replaceAll('\\', '/'))

function inFolder(reader: Reader, folder: string): Importable[] {
  const entries = reader.list(folder)
  const named = (name: string) => entries.find((entry) => isNamed(entry.name, name))
  const state = named(STATE_FILE)
  if (state) return [(reader.isOrdinary(folder, state) && readRecord(reader, join(folder, state.name))) || []].flat()
  if (is(CTXLOOM_FOLDER, folder)) return [readCtxloom(reader, folder, reader.files(folder))]
  const index = named(INDEX_FILE)
  if (index && named(FORMAT_FILE)) return reader.leaveOut(folder, "it is a copy of Baton's own memory") ?? []

  const daily = entries.filter((entry) => isNamed(entry.name, 'daily') && entry.isDirectory())
  const hasDays = daily.length > 0 || entries.some(({ name }) => dayOfFile(name))
  const isOnlyMemory = /^(memory|daily)$/i.test(basename(folder))
  if (isOnlyMemory && (index || hasDays)) return [readMemoryFolder(reader, folder, reader.files(folder))]

  // In any other folder, such as the top of a project, only MEMORY.md and daily/ count as notes.
  const notes = [
    ...entries
      .filter((entry) => isNamed(entry.name, INDEX_FILE) && reader.isOrdinary(folder, entry))
      .map(({ name }) => join(folder, name)),
    ...daily.flatMap(({ name }) => reader.files(join(folder, name))),
  ]
  const hasNotes = index || notes.some(dayOfFile)
  const below = entries.flatMap((entry) => {
    const path = join(folder, entry.name)
    if (is(AI_DLC_SPACE, path)) return reader.leaveOut(path, 'it belongs to no one workflow') ?? []
    if (!is(ON_THE_WAY, path) || entry.isFile()) return []
    return entry.isDirectory() ? inFolder(reader, path) : (reader.leaveOut(path, 'it is a symlink') ?? [])
  })
  return [...(hasNotes ? [readMemoryFolder(reader, folder, notes)] : []), ...below]
}

function inFile(reader: Reader, path: string): Importable[] {
  const name = basename(path)
  if (isNamed(name, STATE_FILE)) return [readRecord(reader, path) ?? []].flat()
  if (is(CTXLOOM_FOLDER, dirname(path))) return [readCtxloom(reader, path, [path])]
  if (isNamed(name, INDEX_FILE) || dayOfFile(name)) return [readMemoryFolder(reader, path, [path])]
  return /^session_id:/m.test(reader.text(path) ?? '') ? [readCtxloom(reader, path, [path])] : []
}

/** What can be imported at an absolute path: one file, one tool's folder, or a project that holds several. */
export function findSources(reader: Reader, path: string): Importable[] {
  const found = statSync(path, { throwIfNoEntry: false })
  if (!found) throw new UserError(`There is no file or folder ${reader.shown(path)}.`)
  return found.isDirectory() ? inFolder(reader, path) : found.isFile() ? inFile(reader, path) : []
}
