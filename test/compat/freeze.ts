// Makes a frozen fixture of what this build stores: npm run build && npx tsx test/compat/freeze.ts NAME
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { sandboxIn } from '../support/sandbox.ts'
import { writeNewRecords } from './new-records.ts'

const [name] = process.argv.slice(2)
if (!name) throw new Error('Name the fixture, such as release-0.2.')
const fixture = resolve(import.meta.dirname, '../fixtures', name)
if (fs.existsSync(`${fixture}.bundle`)) throw new Error(`${name} exists, and a frozen fixture is never made again.`)

/** The fields that state what was stored, and not how this build words or ranks it. */
const STORED_FIELDS = { rules: ['id', 'text', 'state', 'scope', 'paths'] }

function printedBy(reader, command) {
  const json = reader.json(...command.split(' '))
  const fields = STORED_FIELDS[command.split(' ')[0]]
  return fields ? JSON.parse(JSON.stringify(json, fields)) : json
}

const box = sandboxIn(fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'baton-freeze-'))))
try {
  const origin = box.bare()
  const alice = box.repo()
  alice.git('remote', 'add', 'origin', origin.dir)
  alice.git('push', '-qu', 'origin', 'main')
  alice.baton('init', '--agent', 'claude-code', '--share', '--yes')
  const written = await writeNewRecords(alice)
  alice.git('push', '-q')
  await alice.settle()
  alice.baton('sync')

  const carol = box.clone(origin, 'carol', { person: 'Carol' })
  const { session, unlinked, intent } = written
  const commands = [
    'list',
    `show ${session}`,
    'log',
    'rules --all',
    'blame src/retry.js',
    'why src/retry.js:1',
    `why ${unlinked}`,
  ]
  commands.push('flow list --branch main', `flow status ${intent}`)
  const printed = Object.fromEntries(commands.map((command) => [command, printedBy(carol, command)]))
  const eventTypes = [...new Set(carol.events().map(({ type }) => type))].sort()

  origin.git('bundle', 'create', '-q', `${fixture}.bundle`, 'HEAD', '--branches')
  fs.writeFileSync(`${fixture}.json`, `${JSON.stringify({ ...written, eventTypes, printed }, undefined, 2)}\n`)
} finally {
  fs.rmSync(box.root, { recursive: true, force: true, maxRetries: 20 })
}
