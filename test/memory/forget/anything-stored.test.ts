import { expect, test } from 'vitest'
import { COMMANDS } from '../../../src/commands/catalog/index.ts'
import { connect } from '../../mcp/client.ts'
import { claudeSession } from '../../support/claude-session.ts'
import { sandbox } from '../../support/sandbox.ts'
import { alicesTeam, reachable, script } from '../../support/team.ts'
import { GUIDES } from '../../workflow/support.ts'

// Every command and tool that stores text plants a marker, and one purge has to remove them all.
// A new command or tool fails here until it has a row, or is listed as storing no text.

const MARKER = 'Zq7hazel'
const flow = (place, ...args) => place.baton('flow', ...args)
const decided = (place, text) => place.json('decide', text, '--why', 'it reads well').id

/** They run in order, in one clone. Each is given a text of its own that holds the marker. */
const COMMAND_ROWS = {
  remember: (app, text) => app.baton('remember', text),
  diary: (app, text) => app.baton('diary', text),
  decide: (app, text) => app.baton('decide', 'Use tabs', '--why', text),
  'dead-end': (app, text) => app.baton('dead-end', 'Spaces', '--why', text),
  correct: (app, text) => app.baton('correct', decided(app, 'Wrap lines'), text),
  retire: (app, text) => app.baton('retire', decided(app, 'Sort imports'), '--why', text),
  'rules add': (app, text) => app.baton('rules', 'add', text),
  'rules accept'(app, text) {
    app.baton('rules', 'accept', app.json('rules', 'add', 'Lint first')[0].id, '--text', text)
  },
  edit(app, text) {
    app.with({ GIT_EDITOR: script(app, '../editor', `echo '${text}' >> "$1"`) }).baton('edit')
  },
  import(app, text) {
    app.write('../old/memory/MEMORY.md', `- ${text}\n`)
    app.baton('import', '../old/memory')
  },
  capture(app, text) {
    const session = claudeSession(app).prompt(`Add a login for ${text}`).edit('login.js')
    session.reply(`We will use ${MARKER} as the user because it exists.`).commit('Add a login')
    app.baton('capture', session.path)
  },
  'flow start': (app, text) => flow(app, 'start', `${MARKER}: ${text}`, '--scope', 'task'),
  'flow note': (app, text) => flow(app, 'note', '--kind', 'tradeoff', text),
  'flow answer'(app, text) {
    flow(app, 'answer', app.json('flow', 'note', '--kind', 'open-question', 'Who is told?').id, text)
  },
  'flow learn': (app, text) => flow(app, 'learn', text),
  'flow check': (app, text) => flow(app, 'check', 'probe', '--', 'echo', text),
  'flow done'(app, text) {
    const folder = `.baton/work/${app.json('flow', 'status').intent}/inception/requirements-analysis`
    app.write(`${folder}/requirements.md`, `# Kept heading\n${text}\n`)
    app.write(`${folder}/${MARKER}.md`, 'Named after it\n')
    flow(app, 'done')
  },
  'flow reject': (app, text) => flow(app, 'reject', '--feedback', text),
  'flow skip': (app, text) => flow(app, 'skip', '--reason', text),
  'flow jump': (app, text) => flow(app, 'jump', '--stage', 'requirements-analysis', '--reason', text, '--yes'),
  'flow override'(app, text) {
    const intent = app.json('flow', 'status').intent
    app.commit('Require the tests', { [GUIDES]: 'verify:\n  required_checks:\n    tests: test -f mended\n' })
    flow(app, 'start', 'Round totals', '--scope', 'quick', '--stage', 'verify')
    flow(app, 'override', '--reason', text)
    flow(app, 'resume', intent)
  },
  'flow close': (app, text) => flow(app, 'close', '--abandon', '--reason', text),
  handover(app, text) {
    app.write('draft.txt', `${MARKER} in the work\n`)
    app.baton('handover', text, '--to', MARKER, '--yes')
    app.git('clean', '-qf', 'draft.txt')
  },
}

/** Commands that store only ids and states, or only what another row covers, such as a capture or an artifact. */
const COMMANDS_WITHOUT_TEXT = `init, uninstall, doctor, status, completions, private, recover, brief, list, show, distill,
  confirm, search, sync, forget, log, why, blame, trace, link, unlink, view, pickup, run, hook, mcp, slash recover, worker, complete, flow, flow status,
  flow list, flow resume, flow redo, flow scope, flow approve, flow summary, flow cost, flow replay, flow outcomes,
  open, recall, review, rules, rules review, rules dismiss, rules export`

const TOOL_ROWS = {
  remember: (call, text) => call('remember', { text }),
  decide: (call, text) => call('decide', { text, why: 'it is short' }),
  record_dead_end: (call, text) => call('record_dead_end', { text, why: 'it is long' }),
  record_correction: (call, text) => call('record_correction', { text }),
  correct_item: (call, text, app) => call('correct_item', { id: decided(app, 'Name tests'), text }),
  retire_item: (call, why, app) => call('retire_item', { id: decided(app, 'Pin versions'), why }),
  settle_rules: (call, text) => call('settle_rules', { verdicts: [{ action: 'accept', text }] }),
  async flow(call, text) {
    await call('flow', { action: 'start', text, scope: 'task' })
    await call('flow', { action: 'note', kind: 'deviation', text })
  },
  async handover(call, message) {
    for (const confirm of [false, true]) await call('handover', { message, confirm })
  },
  compact_session: (call, text, app) =>
    call('compact_session', { session_id: claudeSession(app).prompt(`Please note ${text}`).edit('a.txt').id }),
}
const TOOLS_WITHOUT_TEXT = ['confirm_item', 'pickup']

test('every command and every tool that writes has a row', async () => {
  const listed = [...Object.keys(COMMAND_ROWS), ...COMMANDS_WITHOUT_TEXT.split(/,\s+/)]
  expect(COMMANDS.map(({ name }) => name).sort()).toEqual(listed.sort())
  const { tools } = await (await connect(sandbox().repo())).client.listTools()
  const writing = tools.filter(({ annotations }) => !annotations?.readOnlyHint).map(({ name }) => name)
  expect(writing.sort()).toEqual([...Object.keys(TOOL_ROWS), ...TOOLS_WITHOUT_TEXT].sort())
})

test('one purge leaves the marker in no object and no local file, and the rest still works', async () => {
  const { origin, alice, join } = alicesTeam()
  alice.baton('remember', 'A kept line')
  const planted = []
  const textFor = (row) => planted[planted.push(`Tell ${MARKER} of the ${row} row`) - 1]
  for (const [name, plant] of Object.entries(COMMAND_ROWS)) plant(alice, textFor(name))
  const { call } = await connect(alice)
  // A second handover of one branch would replace the first.
  alice.git('switch', '-qc', 'other')
  for (const [name, plant] of Object.entries(TOOL_ROWS)) await plant(call, textFor(`${name} tool`), alice)
  await alice.settle()
  alice.baton('sync')
  alice.baton('search', MARKER)
  const bob = join()
  bob.baton('search', MARKER)
  const onRemote = reachable(origin)
  expect(planted.filter((text) => !onRemote.includes(text))).toEqual([])

  expect(alice.json('forget', MARKER, '--purge', '--yes').purgedOnRemote).toBe(true)
  expect(bob.tryBaton('sync').stderr).toBe('')
  for (const place of [alice, bob, origin]) {
    place.git('gc', '-q', '--prune=now')
    expect(place.allObjects().match(new RegExp(`.*${MARKER}.*`, 'gi'))).toBeNull()
    expect(place.run('grep', ['-rli', MARKER, '.']).stdout).toBe('')
    expect(place.run('find', ['.', '-iname', `*${MARKER}*`]).stdout).toBe('')
    place.git('fsck', '--strict')
  }
  expect(reachable(origin)).toMatch(/(?=.*A kept line)(?=.*Kept heading)(?=.*login\.js)/s)
  const { stdout, stderr } = bob.tryBaton('flow', 'list')
  expect([stdout.match(/\d{6}-purged-/g).length, stderr]).toEqual([2, ''])
}, 300_000)
