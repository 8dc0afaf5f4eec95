import { spawnSync } from 'node:child_process'
import { closeSync, mkdtempSync, openSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readText } from '../../util/files.ts'
import { findProgram, withoutShim } from '../../util/programs.ts'
import { parseJson } from '../../util/text.ts'
import type { Env } from '../harness.ts'
import { type Fields, fieldsOf } from '../shared/fields.ts'
import { databaseFile } from './folders.ts'

const TIMEOUT_MILLISECONDS = 60_000
const BY_NODE = `const { DatabaseSync } = require('node:sqlite')
const database = new DatabaseSync(process.argv[1], { readOnly: true })
console.log(JSON.stringify(database.prepare(process.argv[2]).all()))`

/** What a program prints, through a file: `opencode` exits before a pipe has taken it all. */
function outputOf(program: string, args: string[], env: Env): string | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'baton-'))
  const path = join(folder, 'rows.json')
  const file = openSync(path, 'w')
  try {
    const options = { cwd: folder, env, timeout: TIMEOUT_MILLISECONDS, windowsHide: true }
    return spawnSync(...withoutShim(program, args), { ...options, stdio: ['ignore', file, 'ignore'] }).status === 0
      ? readText(path)
      : undefined
  } finally {
    closeSync(file)
    rmSync(folder, { recursive: true, force: true })
  }
}

/** The rows of a query, by the quickest SQLite reader that works here. Node has none before version 22. */
export function query(sql: string, env: Env): Fields[] {
  const database = databaseFile(env)
  const readers: [string | undefined, string[]][] = [
    [findProgram('sqlite3', env), ['-readonly', '-json', '-cmd', '.timeout 2000', database, sql]],
    [Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : undefined, ['-e', BY_NODE, database, sql]],
    [findProgram('opencode', env), ['db', '--pure', '--format', 'json', sql]],
  ]
  for (const [program, args] of readers) {
    const printed = program && outputOf(program, args, env)
    const rows = printed === undefined ? undefined : parseJson(printed || '[]')
    if (Array.isArray(rows)) return rows.map(fieldsOf)
  }
  throw new Error('neither sqlite3, Node 22 nor opencode could query it')
}
