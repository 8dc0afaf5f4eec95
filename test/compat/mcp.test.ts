import { expect, test } from 'vitest'
import { connect } from '../mcp/client.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { team } from '../support/team.ts'
import { installRelease } from './installation.ts'
import { brokenFields } from './shapes.ts'
import { cacheSession } from './story.ts'

test('every released tool takes the arguments that it took, and needs no others', async () => {
  const box = sandbox()
  const repo = box.repo()
  const toolsOf = async (place) => (await (await connect(place)).client.listTools()).tools
  const [released, today] = [await toolsOf(installRelease(box).usedIn(repo)), await toolsOf(repo)]
  expect(released).toHaveLength(14)

  for (const { name, inputSchema, annotations } of released) {
    const tool = today.find((candidate) => candidate.name === name)
    expect(tool, name).toMatchObject({ annotations: annotations ?? {} })
    expect.soft(inputSchema.required ?? [], name).toEqual(expect.arrayContaining(tool.inputSchema.required ?? []))
    for (const [argument, was] of Object.entries(inputSchema.properties)) {
      const { description: _, enum: choices, ...limits } = tool.inputSchema.properties[argument] ?? { type: 'missing' }
      // A limit may be dropped and a choice added.
      expect.soft(was, `${name}: ${argument}`).toMatchObject(limits)
      if (choices)
        expect.soft(choices, `${name}: ${argument}`).toEqual(expect.arrayContaining(was.enum ?? ['anything']))
    }
  }
})

/** Each call, with words that its result must have. */
const callsAbout = (name) => [
  ['recover_session', {}, 'SQLite'],
  ['get_previous_session', {}, 'SQLite'],
  ['list_sessions', { since: '1d', author: 'alice', agent: 'claude-code', limit: 5 }, name],
  ['load_session', { session_id: name }, 'SQLite'],
  ['load_session', { session_id: name, conversation: true }, 'in-memory Map'],
  ['load_session', { session_id: 'today' }, name],
  ['load_session', { session_id: 'no-such-session' }, 'no-such-session'],
  ['compact_session', { session_id: name }, 'SQLite'],
  ['search', { query: 'SQLite', path: 'src' }, name],
  ['why', { target: 'src/cache.js:1' }, 'SQLite'],
  ['remember', { text: 'Prices are integer cents' }, ''],
  ['decide', { text: 'Expire the cache hourly', why: 'prices change slowly' }, ''],
  ['list_decisions', { limit: 5 }, 'Expire the cache hourly'],
  ['flow', { action: 'start', text: 'Export invoices', scope: 'task' }, 'requirements-analysis'],
  ['flow', { action: 'note', kind: 'tradeoff', text: 'CSV before PDF' }, ''],
  ['flow', { action: 'learn', text: 'Spreadsheets need a BOM' }, ''],
  ['flow', { action: 'resume' }, 'requirements.md'],
  ['flow', { action: 'done' }, ''],
  ['flow', { action: 'approve' }, ''],
  ['flow', { action: 'reject', text: 'Name the columns' }, ''],
  ['flow', { action: 'redo' }, ''],
  ['flow', { action: 'skip', text: 'They are known' }, 'code-generation'],
  ['flow', { action: 'jump', stage: 'requirements-analysis', confirm: true }, 'requirements-analysis'],
  ['flow', { action: 'scope', scope: 'bugfix' }, 'bugfix'],
  ...['status', 'summary', 'replay', 'list'].map((view) => ['flow_status', { view }, 'export-invoices']),
  ['flow', { action: 'close' }, ''],
  ['handover', { message: 'Finish the expiry' }, 'src/expiry.js'],
  ['handover', { message: 'Finish the expiry', confirm: true }, ''],
  ['pickup', {}, 'Finish the expiry'],
]

async function callEveryTool(place) {
  place.baton('init', '--agent', 'claude-code')
  await cacheSession(place)
  const [{ name }] = place.json('list')
  const current = claudeSession(place)
  current.start()
  current.prompt('Carry on')
  place.write('src/expiry.js', 'half done\n')
  const { client } = await connect(current.shell)
  const results = []
  for (const [tool, args, words] of callsAbout(name)) {
    const result = await client.callTool({ name: tool, arguments: args }, undefined, { timeout: 300_000 })
    const label = `${tool} ${JSON.stringify(args)}`
    expect.soft(result.content[0].text, label).toContain(words)
    results.push({ tool, label, result })
  }
  const recent = await client.readResource({ uri: 'baton://sessions/recent' })
  expect(recent.contents[0].text).toContain(name)
  await place.settle()
  return [...results, { label: 'the resource', result: recent }]
}

test('every released call succeeds or fails as it did, with a result of the same shape', async () => {
  const before = team()
  const released = await callEveryTool(installRelease(before.box).usedIn(before.join('Alice')))
  const today = await callEveryTool(team().join('Alice'))

  expect(new Set(released.flatMap(({ tool, result }) => (result.isError === false ? tool : []))).size).toBe(14)
  for (const [at, { label, result }] of released.entries()) {
    expect.soft(today[at].result.isError, `${label}\n${JSON.stringify(today[at].result)}`).toBe(result.isError)
    expect.soft(brokenFields(result, today[at].result), label).toEqual([])
  }
})
