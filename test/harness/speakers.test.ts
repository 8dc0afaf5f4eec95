import { describe, expect, test } from 'vitest'
import { fingerprintOf } from '../../src/conversation/fingerprint.ts'
import { distil } from '../../src/distill/offline/distil.ts'
import { HARNESSES } from '../../src/harness/registry.ts'
import { quotedRecords } from '../../src/memory/quote.ts'
import { assistant, record, reply, scratchFile, tool, user } from './claude-records.ts'
import { DIALECTS } from './dialects.ts'
import {
  codex,
  codexHeader,
  codexSaid,
  codexTool,
  copilot,
  copilotTool,
  cursor,
  gemini,
  geminiHeader,
  geminiTool,
  jsonl,
  kiro,
  opencode,
  opencodeTool,
  planned,
  readFiles,
  readRecords,
  request,
  step,
} from './reading.ts'

/** Who is speaking: a person, a script, a subagent, or Baton itself. */

describe('a subagent', () => {
  const [path, content, REPORT] = ['/app/a.js', 'const limit = 5', 'I raised the limit in a.js.']
  const CHILD = '019c0000-0000-7000-8000-000000000002'
  const written = () => tool('Write', { file_path: path, content })
  const claudeChild = () => [user('Task'), tool('Bash', { command: 'ls' }), written(), reply(REPORT)]
  const notification = `<task-notification>\n<task-id>a1</task-id>\n<result>${REPORT}</result>`
  const progress = ({ type, message }) =>
    record('progress', { data: { message: { type, message }, type: 'agent_progress', agentId: 'a1' } })
  const handedBack = () =>
    tool('Agent', {}, 'ok', { details: { agentId: 'a1', content: [{ type: 'text', text: REPORT }] } })
  const patched = (file) =>
    codex('event_msg', { type: 'patch_apply_end', changes: { [file]: { type: 'add', content } } })
  const brain = (id) => `${id}/.system_generated/logs/transcript_full.jsonl`

  test.each([
    [
      'Claude Code',
      () => ({
        's.jsonl': [user('Go'), written().map(progress), handedBack()],
        's/subagents/agent-a1.jsonl': claudeChild(),
      }),
    ],
    [
      'Claude Code, with only its progress',
      () => ({ 's.jsonl': [user('Go'), claudeChild().flat().map(progress), handedBack()] }),
    ],
    [
      'Claude Code, in the background',
      () => ({
        's.jsonl': [
          user('Go'),
          record('attachment', {
            attachment: { type: 'queued_command', commandMode: 'task-notification', prompt: notification },
          }),
          user(notification),
        ],
        's/subagents/agent-a1.jsonl': claudeChild(),
      }),
    ],
    [
      'Codex',
      () => ({
        '2026/01/01/rollout-p.jsonl': [
          codexHeader(),
          codex('event_msg', { type: 'user_message', message: 'Go' }),
          codexTool('wait_agent', {}, JSON.stringify({ status: { [CHILD]: { completed: REPORT } } })),
          codexSaid(
            'user',
            `<subagent_notification>${JSON.stringify({ agent_id: CHILD, status: { completed: REPORT } })}</subagent_notification>`,
          ),
        ],
        [`2026/01/27/rollout-x-${CHILD}.jsonl`]: [
          codexHeader({ id: CHILD, forked_from_id: 'c1' }),
          codex('event_msg', { type: 'task_started', turn_id: '019b' }),
          patched('/app/inherited.js'),
          codex('event_msg', { type: 'task_started', turn_id: '019d' }),
          codex('event_msg', { type: 'user_message', message: 'Task' }),
          patched(path),
        ],
      }),
    ],
    [
      'Gemini CLI',
      () => ({
        'session.jsonl': [
          geminiHeader(),
          gemini('user', 'Go'),
          geminiTool(
            'invoke_agent',
            {},
            `Subagent 'x' finished.\nTermination Reason: GOAL\nResult:\n{"response":"${REPORT}"}`,
            { agentId: 'a1' },
          ),
        ],
        'g1/a1.jsonl': [
          geminiHeader({ sessionId: 'a1', kind: 'subagent' }),
          gemini('user', 'Task'),
          geminiTool('write_file', { file_path: path, content }),
        ],
      }),
    ],
    [
      'OpenCode',
      () => ({
        's.json': [
          opencode(
            [
              { info: { role: 'user' }, parts: [{ type: 'text', text: 'Go' }] },
              opencodeTool('task', {
                metadata: { sessionId: 'ses_2' },
                output: `task_id: ses_2\n<task_result>\n${REPORT}\n</task_result>`,
              }),
            ],
            {},
            { subagents: { ses_2: [opencodeTool('write', { input: { filePath: path, content } })] } },
          ),
        ],
      }),
    ],
    [
      'Copilot CLI',
      () => ({
        'events.jsonl': [
          copilot('user.message', { content: 'Go' }),
          copilot('assistant.message', { content: 'I will look first.', toolRequests: [{}] }, { agentId: 'a1' }),
          copilotTool('create', { path, file_text: content }),
          copilot('assistant.message', { content: REPORT, toolRequests: [] }, { agentId: 'a1' }),
        ],
      }),
    ],
    [
      'Kiro',
      () => ({
        'messages.jsonl': [
          kiro('user', { content: 'Go' }),
          kiro('sub_agent_complete', { subSessionId: 'a1', response: REPORT }),
        ],
        'sub-executions/a1.jsonl': [
          kiro('tool_call', { toolName: 'fs_write', args: { path, text: content } }),
          kiro('tool_result'),
        ],
      }),
    ],
    [
      'Antigravity',
      () => ({
        [brain('p')]: [
          request('Go'),
          step('SYSTEM_MESSAGE', `[Message] sender=${CHILD} priority=HIGH content=${REPORT}\n</SYSTEM_MESSAGE>`),
        ],
        [brain(CHILD)]: [planned(['write_to_file', { TargetFile: path, CodeContent: content }]), step('GENERIC', '')],
      }),
    ],
    [
      'Cursor',
      () => ({
        'c/c.jsonl': [
          cursor('user', 'Go'),
          cursor('assistant', { name: 'Task', input: { prompt: 'Raise the limit' } }),
          { type: 'turn_ended' },
        ],
        'c/subagents/a1.jsonl': [
          cursor('user', '<user_query>\nRaise the limit\n</user_query>'),
          cursor('assistant', { name: 'Write', input: { path, contents: content } }),
          cursor('assistant', REPORT),
        ],
        'c/subagents/a2.jsonl': [
          cursor('user', 'A later task of the same session'),
          cursor('assistant', 'This is its report.'),
        ],
      }),
    ],
  ])('of %s gives its edit and its report, once each', async (_, files) => {
    const session = await readFiles(files())
    expect(session.lines).toEqual(['prompt: Go', `edit: ${path}`, `report: ${REPORT}`])
    expect([session.all('edit')[0].added, session.automation, session.unreadable]).toEqual([
      [fingerprintOf(content)],
      undefined,
      0,
    ])
  })
})

describe('who ran the session, and with which model', () => {
  const answer = () => assistant({ type: 'text', text: 'Ok' }, { model: 'm1' })
  const prompted = (...entries) => [...entries.map((entrypoint) => user('Go', { entrypoint })), answer()]
  const thread = (header) => [codexHeader(header), codex('turn_context', { model: 'm1' })]
  const spoken = [{ info: { role: 'assistant', modelID: 'm1' }, parts: [] }]

  test.each([
    ['claude', prompted('cli'), undefined],
    ['claude -p', prompted('sdk-cli'), 'headless'],
    ["Claude's SDK", prompted('sdk-py'), 'headless'],
    ['claude -p, resumed by a person', prompted('sdk-cli', 'cli', 'sdk-cli'), undefined],
    [
      'Claude Code in an editor',
      [user('Go', { entrypoint: 'claude-vscode', promptSource: 'sdk' }), answer()],
      undefined,
    ],
    ['codex', thread({ source: 'vscode', thread_source: 'user' }), undefined],
    ['codex exec', thread({ source: 'exec' }), 'headless'],
    ["Codex's approval reviewer", thread({ source: { subagent: { other: 'guardian' } } }), 'internal'],
    ['opencode run', [opencode(spoken, { permission: [{ permission: 'question', action: 'deny' }] })], 'headless'],
    ["OpenCode's subagent", [opencode(spoken, { parentID: 'ses_0' })], 'internal'],
    [
      "Gemini CLI's subagent",
      [geminiHeader({ kind: 'subagent' }), gemini('gemini', 'Ok', { model: 'm1' })],
      'internal',
    ],
    [
      'copilot',
      [copilot('session.start', { selectedModel: 'm0' }), copilot('session.model_change', { newModel: 'm1' })],
      undefined,
    ],
    ...[
      ['complete', 'headless'],
      ['user_exit', undefined],
    ].map(([reason, automation]) => [
      `copilot, ended with ${reason}`,
      [
        copilot('session.start', { selectedModel: 'm1' }),
        copilot('hook.start', { hookType: 'sessionEnd', input: { reason } }),
      ],
      automation,
    ]),
    ['agy', [request('Go'), step('PLANNER_RESPONSE', 'Ok', { model: 'm1' })], undefined],
  ])('%s', async (_, records, automation) => {
    const session = await readRecords(records)
    expect([session.automation, session.model]).toEqual([automation, 'm1'])
  })
})

describe("Baton's own words", () => {
  const MEMORY = `${quotedRecords('Decided: always use INJECTED cents, because floats drift.')}\n\n# Log\n> More INJECTED\n(The rest: baton log INJECTED)`

  test.each(HARNESSES)('are not read back from $name, tagged or not', async (harness) => {
    const dialect = DIALECTS[harness.name]
    const facts = { id: 'ses_1', dir: '/app' }
    const prompts = [
      `<hook_context>INJECTED</hook_context>Go`,
      `Go\n<system_reminder>\nINJECTED\n</system_reminder>`,
      `Tell the user: INJECTED\n\n${MEMORY}\nGo`,
    ]
    const turns = prompts.flatMap((prompt) =>
      dialect.turn(facts, { prompt, file: '/a', command: 'ls', output: MEMORY, reply: `${MEMORY}\nOk` }),
    )
    const records = [...(dialect.header?.(facts) ?? []), ...turns]
    const file = scratchFile(jsonl(dialect.document ? [dialect.document(facts, records)] : records))
    const { conversation } = await (await harness.transcripts()).read(file, { redact: (text) => text })
    expect(JSON.stringify(conversation)).not.toContain('INJECTED')
    expect(conversation.turns.at(-1).entries.flatMap(({ text }) => text ?? [])).toEqual(['Go', 'Ok'])
  })

  test("after a tool, they neither hide its failure nor join the user's answer", async () => {
    const hooked = (output) => `${output}\n\n<hook_context>${MEMORY}</hook_context>`
    const fromGemini = await readRecords(
      geminiHeader(),
      geminiTool('run_shell_command', { command: 'make' }, hooked('Output: no\nExit Code: 2')),
      geminiTool('exit_plan_mode', {}, hooked('Plan rejected. User feedback: Use tabs')),
    )
    const fromCopilot = await readRecords(
      copilot('session.start', {}),
      copilotTool('bash', { command: 'make' }, { result: { content: `no\n<exited with exit code 2>\n\n${MEMORY}` } }),
      copilotTool('ask_user', { question: 'Which?' }, { result: { content: `User responded: Use tabs\n\n${MEMORY}` } }),
    )
    for (const { lines } of [fromGemini, fromCopilot]) expect(lines).toEqual(['failed: make', 'prompt: Use tabs'])
  })

  const RETOLD = 'We decided to use SQLite instead of Redis, because it needs no server.'
  const item = (fields) => codex('event_msg', { type: 'item_completed', item: fields })
  test.each([
    ['Claude Code', (name) => [user('Where were we?'), tool(`mcp__${name}__recover_session`, {}), reply(RETOLD)]],
    [
      'Codex',
      (server) => [
        codexHeader(),
        item({ type: 'McpToolCall', server, tool: 'search' }),
        item({ type: 'AgentMessage', content: [{ text: RETOLD }] }),
      ],
    ],
    ['Gemini CLI', (name) => [geminiHeader(), geminiTool(`mcp_${name}_why`, {}), gemini('gemini', RETOLD)]],
    [
      'Copilot CLI',
      (name) => [copilotTool(`${name}-list_decisions`, {}), copilot('assistant.message', { content: RETOLD })],
    ],
  ])('are not distilled when %s retells what an MCP tool gave', async (_, records) => {
    const summaryAfter = async (server) => JSON.stringify(distil(await readRecords(...records(server)), []))
    expect(await summaryAfter('wiki')).toContain('SQLite')
    expect(await summaryAfter('baton')).not.toContain('SQLite')
  })
})
