import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

/** Plays OpenCode's part: a first session with a subagent, then `/new`. Prints each one's system prompt. */
const HOST = `
import { BatonPlugin } from './plugin.mjs'
const directory = process.cwd()
const said = (id) => [
  { info: { role: 'user' }, parts: [{ type: 'text', text: 'Store the prices for ' + id }] },
  { info: { role: 'assistant' }, parts: [{ type: 'text', text: 'They are stored as cents.' }] },
]
const session = {
  get: async ({ path: { id } }) => ({ data: { id, directory, time: { created: Date.now() } } }),
  messages: async ({ path: { id } }) => ({ data: said(id) }),
}
const plugin = await BatonPlugin({ client: { session }, directory })
const systems = []
for (const [sessionID, parentID] of [['ses_first'], ['ses_sub', 'ses_first'], ['ses_second']]) {
  plugin.event({ event: { type: 'session.created', properties: { sessionID, info: { parentID } } } })
  await plugin['chat.message']({ sessionID })
  const output = { system: [] }
  await plugin['experimental.chat.system.transform']({ sessionID }, output)
  systems.push(output.system)
  plugin.event({ event: { type: 'session.idle', properties: { sessionID } } })
}
await plugin.dispose()
console.log(JSON.stringify(systems))`

function setUp() {
  const box = sandbox()
  const repo = box.repo()
  repo.baton('init', '--agent', 'opencode')
  repo.baton('remember', 'The shop closes on Sundays')
  repo.write('../plugin.mjs', repo.read('.opencode/plugins/baton.js'))
  const host = repo.write('../host.mjs', HOST)
  return { box, repo, play: () => JSON.parse(repo.must(process.execPath, [host])) }
}

test('the plugin briefs the first session only, and captures both but not the subagent', async () => {
  const { repo, play } = setUp()
  expect(play()).toEqual([[expect.stringContaining('closes on Sundays')], [], []])
  await repo.settle()
  expect(repo.json('list')).toMatchObject(['ses_second', 'ses_first'].map((id) => ({ id, status: 'distilled' })))
})

test('for a teammate without Baton, the plugin says and writes nothing', () => {
  const { box, repo, play } = setUp()
  fs.rmSync(join(box.bin, 'git-baton'))
  fs.rmSync(repo.state(), { recursive: true })
  expect(play()).toEqual([[], [], []])
  expect(repo.exists(join(repo.home, '.cache'))).toBe(false)
})
