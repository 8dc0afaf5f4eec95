import { mkdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { groupBy } from '../../util/collections.ts'
import { messageOf } from '../../util/errors.ts'
import { readJson, writeAtomically } from '../../util/files.ts'
import { parseJson } from '../../util/text.ts'
import { addWarning } from '../../util/warnings.ts'
import type { Env } from '../harness.ts'
import { countOf, type Fields, fieldsOf, listOf, stringOf } from '../shared/fields.ts'
import { transcriptAt } from '../shared/places.ts'
import { databaseFile, exportsFolder } from './folders.ts'
import { query } from './query.ts'

const SESSIONS_PER_QUERY = 25
/** An id goes into a query and a file name. */
const PLAIN_ID = /^ses_\w+$/
/** Versions differ in their columns, and naming one that is missing would fail the whole query. */
const SESSIONS = `select *,
  (select group_concat(id) from session as child where child.parent_id = session.id) as children,
  max(time_updated, coalesce((select max(time_updated) from message where session_id = session.id), 0)) as updated
  from session where parent_id is null`

const dataOf = (row: Fields): Fields => ({ ...fieldsOf(parseJson(stringOf(row.data) ?? '')), id: row.id })

function save(path: string, value: unknown, env: Env): void {
  mkdirSync(exportsFolder(env), { recursive: true, mode: 0o700 })
  writeAtomically(path, JSON.stringify(value), { mode: 0o600 })
}

/** A query starts a process, so the list is kept until the database changes. */
function allSessions(env: Env): Fields[] {
  const files = ['', '-wal'].map((ending) => transcriptAt('', databaseFile(env) + ending))
  if (!files[0]) return []
  const version = JSON.stringify(files.filter((file) => file?.size))
  const path = join(exportsFolder(env), 'index.json')
  const saved = fieldsOf(readJson(path))
  if (saved.version === version) return listOf(saved.sessions).map(fieldsOf)
  const sessions = query(SESSIONS, env).map(({ summary_diffs: _, ...row }) => row)
  save(path, { version, sessions }, env)
  return sessions
}

const childrenOf = (row: Fields): string[] =>
  (stringOf(row.children) ?? '').split(',').filter((id) => PLAIN_ID.test(id))

/** Writes the sessions as `opencode export` would, with their subagents' messages. */
function exportSessions(sessions: { id: string; path: string; row: Fields }[], env: Env): void {
  const ids = sessions.flatMap(({ id, row }) => [id, ...childrenOf(row)])
  const theirs = `where session_id in (${ids.map((id) => `'${id}'`).join(', ')})`
  const rows = query(
    `select id, session_id as owner, time_created, data from message ${theirs}
     union all select id, message_id, time_created, data from part ${theirs} order by time_created, id`,
    env,
  )
  const byOwner = groupBy(rows, ({ owner }) => owner)
  const ownedBy = (id: unknown) => (byOwner.get(id) ?? []).map(dataOf)
  const messagesOf = (id: string) => ownedBy(id).map((message) => ({ info: message, parts: ownedBy(message.id) }))

  for (const { id, path, row } of sessions) {
    const { directory, title } = row
    const info = {
      id,
      directory,
      title,
      revert: parseJson(stringOf(row.revert) ?? ''),
      permission: parseJson(stringOf(row.permission) ?? ''),
      time: { created: row.time_created },
    }
    const subagents = Object.fromEntries(childrenOf(row).map((child) => [child, messagesOf(child)]))
    save(path, { info, messages: messagesOf(id), subagents }, env)
    const updated = new Date(countOf(row.updated))
    utimesSync(path, updated, updated)
  }
}

/** Exports what the plugin has not: sessions from before `init`, and those that were killed in mid-turn. */
export function exportFromDatabase(isOurs: (folder: unknown) => boolean, env: Env): void {
  try {
    const stale = allSessions(env)
      .filter((row) => isOurs(row.directory))
      .map((row) => ({ row, id: String(row.id), path: join(exportsFolder(env), `${row.id}.json`) }))
      .filter(({ id }) => PLAIN_ID.test(id))
      .filter(({ id, path, row }) => Math.ceil(transcriptAt(id, path)?.modifiedAt ?? -1) < countOf(row.updated))
    while (stale.length > 0) exportSessions(stale.splice(0, SESSIONS_PER_QUERY), env)
  } catch (error) {
    addWarning(`OpenCode's sessions in ${databaseFile(env)} were not read: ${messageOf(error)}.`)
  }
}
