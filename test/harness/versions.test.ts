import { describe, expect, test } from 'vitest'
import { distil } from '../../src/distill/offline/distil.ts'
import { harnessNamed } from '../../src/harness/registry.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { tool, user } from './claude-records.ts'
import {
  codex,
  codexHeader,
  codexSaid,
  codexTool,
  copilot,
  copilotTool,
  cursor,
  jsonl,
  kiro,
  planned,
  readRecords,
  request,
  step,
} from './reading.ts'

/** What the agents write in versions and hosts other than those that the fixtures came from. */

describe('Antigravity', () => {
  const write = ['write_to_file', { TargetFile: '/app/queue.ts' }]
  const run = (CommandLine) => ['run_command', { CommandLine }]

  test.each([
    ['their own types', ['VIEW_FILE', 'CODE_ACTION', 'BROWSER_NAVIGATE', 'RUN_COMMAND']],
    ['one type', ['GENERIC', 'GENERIC', 'GENERIC', 'GENERIC']],
  ])('results with %s are paired with the calls in order', async (_, types) => {
    const contents = ['The command exited with code 2.', 'Created file', 'Opened', 'The command exited with code 1.']
    const session = await readRecords(
      request('Go'),
      planned(['view_file', {}], write, ['browse', {}], run('npm test')),
      types.map((type, at) => step(type, contents[at])),
    )
    expect(session).toMatchObject({ unreadable: 0, lines: ['prompt: Go', 'edit: /app/queue.ts', 'failed: npm test'] })
  })

  test.each([
    ['DONE', 'The command failed with exit code: 1\nOutput:\nno', ['failed: make']],
    ['DONE', 'The command exited with code 1.\nOutput:\nno', ['failed: make']],
    ['DONE', 'Created At: today\nCommand exited with code 2.\n\nCommand output:\nno', ['failed: make']],
    ['DONE', 'The command exited with code 0.\nOutput:\nThe command exited with code 1.', ['passed: make']],
    ['RUNNING', 'Tool is running as a background task', ['started: make']],
    ['CANCELED', '', []],
  ])('a %s step that says %j', async (status, content, lines) => {
    expect((await readRecords(planned(run('make')), step('GENERIC', content, { status }))).lines).toEqual(lines)
  })

  test('a run that has not ended does not clear an earlier failure', async () => {
    const session = await readRecords(
      request('Fix the build'),
      planned(run('make'), run('make')),
      step('GENERIC', 'The command exited with code 1.'),
      step('GENERIC', '', { status: 'RUNNING' }),
    )
    expect(distil(session, []).items.map(({ text }) => text)).toContain('Failed when last run: `make`')
  })

  test('a call that could not be run gives up its place, and a background task ends later', async () => {
    const { lines } = await readRecords(
      planned(write, run('make')),
      step('ERROR_MESSAGE', 'Bad arguments', { source: 'SYSTEM' }),
      step('GENERIC', '', { status: 'RUNNING', step_index: 3 }),
      step('PLANNER_RESPONSE', 'Waiting.'),
      step('SYSTEM_MESSAGE', 'Task id "c/task-3" finished with result:\n\tThe command exited with code 1.'),
    )
    expect(lines).toEqual(['started: make', 'reply: Waiting.', 'failed: make'])
  })
})

describe('Kiro', () => {
  test("knows its hook rows and notes, keeps what it prints, and takes none of its own rows for the user's", async () => {
    const marked = (marks) => kiro('user', { content: 'Always reread the notes.', _meta: { kiro: marks } })
    const session = await readRecords(
      kiro('ContextualHookInvoked', { name: 'baton-prompt' }),
      kiro('user', { content: 'Add a limit' }),
      kiro('agent_note', { content: 'Context' }),
      [{ syntheticUserMessageReason: 'steering' }, { steeringClearedIds: [] }, { notification: {} }].map(marked),
      kiro('user', { content: 'From a hook', source: 'hook' }),
      kiro('user', { content: 'Of three', source: 'steer' }),
      kiro('assistant', { operationType: 'Reasoning', content: '...' }),
      kiro('assistant', { operationType: 'Print', content: 'Added.' }),
    )
    expect(session).toMatchObject({
      unreadable: 0,
      lines: ['prompt: Add a limit', 'prompt: Of three', 'reply: Added.'],
    })
  })

  test('drops what a return to a checkpoint undid, and counts a reply of an unknown kind as unreadable', async () => {
    const session = await readRecords(
      ['A', 'B'].map((content) => kiro('user', { content }, content)),
      kiro('tombstone', { kind: 'checkpoint_revert', effectiveFromMessageId: 'B' }),
      kiro('assistant', { operationType: 'Sing', content: 'La' }),
    )
    expect(session).toMatchObject({ unreadable: 1, lines: ['prompt: A'] })
  })
})

describe('Codex', () => {
  const injected = codexSaid(
    'user',
    '# AGENTS.md instructions for /app\nNOISE',
    '<environment_context>NOISE</environment_context>',
  )

  test.each([{}, { history_mode: 'paginated' }])(
    "a rollout with only the model's view is read, under %j",
    async (mode) => {
      const { lines } = await readRecords(
        codexHeader(mode),
        codexSaid('developer', 'NOISE'),
        injected,
        codexSaid('user', '# Context from my IDE setup:\nNOISE\n## My request for Codex:\nAdd a limit'),
        codexTool('exec_command', { cmd: 'make' }, 'Process exited with code 2\nOutput:\n'),
        codexSaid('assistant', 'Added.'),
        codexSaid('user', 'Thanks'),
      )
      expect(lines).toEqual(['prompt: Add a limit', 'failed: make', 'reply: Added.', 'prompt: Thanks'])
    },
  )

  test('one with both views has each message once, from turn 1', async () => {
    const { turns, lines } = await readRecords(
      codexHeader(),
      codexSaid('user', 'Untagged NOISE'),
      codexSaid('user', 'Add a limit'),
      codex('event_msg', { type: 'user_message', message: 'Add a limit' }),
      codex('event_msg', { type: 'agent_message', message: 'Added.' }),
      codexSaid('assistant', 'Added.'),
    )
    expect([turns[0].number, lines]).toEqual([1, ['prompt: Add a limit', 'reply: Added.']])
  })

  test('a command that runs on is followed to its end, and a refused one never ran', async () => {
    const running = 'Process running with session ID 7\nOutput:\n'
    const { lines } = await readRecords(
      codexHeader(),
      codexTool('exec_command', { cmd: 'git commit -m Fix && make' }, running),
      codexTool('write_stdin', { session_id: 7 }, `${running}[main 1a2b3c4] Fix`),
      codexTool('write_stdin', { session_id: 7 }, 'Process exited with code 1\nOutput:\n'),
      codexTool('exec_command', { cmd: 'rm x' }, 'exec command rejected by user'),
    )
    expect(lines).toEqual([
      'started: git commit -m Fix && make',
      'commit: 1a2b3c4',
      'failed: git commit -m Fix && make',
    ])
  })

  test('code mode without items gives its commands, commits and patches', async () => {
    const code = 'text(await tools.exec_command({cmd:"git add .\\ngit commit -m \\"Fix\\"","workdir":"/app"}))'
    const { lines } = await readRecords(
      codexHeader(),
      codex('event_msg', { type: 'patch_apply_end', call_id: 'exec-1', success: true, changes: { '/app/a.js': {} } }),
      codexTool('exec', code, 'Script completed\nOutput:\n[main 1a2b3c4] Fix'),
    )
    expect(lines).toEqual(['edit: /app/a.js', 'started: git add .\ngit commit -m "Fix"', 'commit: 1a2b3c4'])
  })
})

test("Copilot's tools in VS Code are read, and so are the edits of a tool that is not known", async () => {
  const { lines, all } = await readRecords(
    copilot('session.start', { sessionId: 'v1' }),
    copilotTool('replace_string_in_file', { filePath: '/app/a.ts' }),
    copilotTool('multi_replace_string_in_file', {
      replacements: [{ filePath: '/app/b.ts' }, { filePath: '/app/c.ts' }],
    }),
    copilotTool('create_file', JSON.stringify({ filePath: '/c:/app/d.ts' })),
    copilotTool('read_file', { filePath: '/app/read.ts' }),
    copilotTool('create_file', { filePath: '/app/refused.ts' }, { success: false }),
    copilotTool('rewrite', {}, { fileEdits: [{ path: '/app/e.ts' }] }),
    copilotTool('run_in_terminal', { command: 'npm test' }),
    copilotTool('manage_todo_list', { todoList: [{ title: 'Ship', status: 'in-progress' }] }),
  )
  const edited = ['/app/a.ts', '/app/b.ts', '/app/c.ts', 'C:\\app\\d.ts', '/app/e.ts']
  expect(lines).toEqual([...edited.map((path) => `edit: ${path}`), 'started: npm test', 'todos: '])
  expect(all('todos')[0].todos).toEqual([{ text: 'Ship', status: 'active' }])
})

test("Claude Code's command in the background has not passed", async () => {
  const { lines } = await readRecords(user('Go'), tool('Bash', { command: 'npm test', run_in_background: true }))
  expect(lines).toEqual(['prompt: Go', 'started: npm test'])
})

test.each([
  [
    'Cursor',
    [cursor('user', 'Add a limit'), cursor('assistant', { name: 'Write', input: { path: '/srv/app/queue.ts' } })],
    ['queue.ts'],
  ],
  [
    'Antigravity',
    [
      request('Add a limit'),
      ...['/tmp/try.js', '/srv/app/src/a.ts', '/srv/app/test/b.ts'].flatMap((TargetFile) => [
        planned(['write_to_file', { TargetFile }]),
        step('GENERIC', ''),
      ]),
    ],
    ['test/b.ts', 'src/a.ts'],
  ],
])('distill lists the edited files of %s, whose transcript names no folder', (_, records, files) => {
  const place = sandbox().folder('work')
  expect(place.baton('distill', place.write('t.jsonl', jsonl(records)))).toContain(`Edited: ${files.join(', ')}\n`)
})

test('a payload with two byte order marks gets the brief', () => {
  const repo = sandbox().repo()
  repo.baton('remember', 'Prices are in cents')
  const payload = `\ufeff\ufeff${JSON.stringify({ conversation_id: 'c1', workspace_roots: [repo.dir] })}`
  expect(repo.must(process.execPath, [CLI, 'hook', 'cursor', 'session-start'], payload)).toContain('in cents')
  return repo.settle()
})

test.each([
  ['cursor', 'workspace_roots', '/c:/code/app', 'C:\\code\\app'],
  ['cursor', 'workspace_roots', '/srv/100%25', '/srv/100%25'],
  ['antigravity', 'workspacePaths', 'file:///d%3A/my%20app', 'D:\\my app'],
  ['antigravity', 'workspacePaths', 'file:///srv/my%20app', '/srv/my app'],
])("%s's %s %s is a path", (agent, key, root, cwd) => {
  expect(harnessNamed(agent).parsePayload('prompt', { [key]: [root] }, {})).toMatchObject({ cwd })
})
