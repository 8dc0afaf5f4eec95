import { createHash, randomUUID } from 'node:crypto'

/**
 * How each agent writes a transcript and calls its hooks, stated apart from the code under test.
 * `turn` makes the records of one prompt, one edit that writes `code`, one command and one reply. `heard` is the part of a hook's output
 * that reaches the model. `announces` lists the starts that the agent reports as such.
 */

const now = () => new Date().toISOString()
const slug = (path) => path.replace(/[^a-zA-Z0-9]/g, '-')
const snakeCase = ({ id, path, dir }) => ({ session_id: id, transcript_path: path, cwd: dir })
const nested = (printed) => JSON.parse(printed).hookSpecificOutput?.additionalContext
const EVERY_START = ['clear', 'compact', 'resume']

const claude = ({ id, dir }, type, content) => ({
  ...{ parentUuid: randomUUID(), uuid: randomUUID(), sessionId: id, cwd: dir, timestamp: now() },
  ...{ type, message: { role: type, content } },
})
const codex = (type, payload) => ({ timestamp: now(), type, payload })
const codexItem = (item) => codex('event_msg', { type: 'item_completed', item: { id: randomUUID(), ...item } })
const gemini = (type, content, more = {}) => ({ id: randomUUID(), timestamp: now(), type, content, ...more })
const geminiCall = (name, args, output) => ({
  ...{ id: randomUUID(), name, args, status: 'success' },
  result: [{ functionResponse: { response: { output } } }],
})
const opencode = (role, parts, more = {}) => ({ info: { role, time: { created: Date.now() }, ...more }, parts })
const copilot = (type, data) => ({ type, data, id: randomUUID(), timestamp: now() })
const kiro = (payload) => ({ id: randomUUID(), timestamp: now(), payload })
const step = (type, more) => ({ step_index: 0, source: 'MODEL', type, status: 'DONE', created_at: now(), ...more })

/** Cursor stamps only the prompt, to the minute. */
function aMinuteAgo() {
  const when = new Date(Date.now() - 60_000).toLocaleString('en-US', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: 'UTC',
  })
  return `<timestamp>${when.replace(/\s/g, ' ')} (UTC+0)</timestamp>`
}

export const DIALECTS = {
  'claude-code': {
    hooksIn: '.claude/settings.local.json',
    mcpIn: '.mcp.json',
    skillsIn: '.claude/skills',
    program: 'claude',
    announces: EVERY_START,
    file: ({ id, dir }) => `.claude/projects/${slug(dir)}/${id}.jsonl`,
    turn: (session, { prompt, file, code, command, output, reply }) => [
      claude(session, 'user', prompt),
      claude(session, 'assistant', [
        { type: 'tool_use', id: 'a', name: 'Write', input: { file_path: file, content: code } },
        { type: 'tool_use', id: 'b', name: 'Bash', input: { command } },
      ]),
      claude(session, 'user', [{ type: 'tool_result', tool_use_id: 'a', content: '' }]),
      claude(session, 'user', [{ type: 'tool_result', tool_use_id: 'b', content: output }]),
      claude(session, 'assistant', [{ type: 'text', text: reply }]),
    ],
    compaction: () => [{ type: 'system', subtype: 'compact_boundary' }],
    payload: snakeCase,
    heard: { 'session-start': nested, prompt: nested },
    shell: (id) => ({ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: id }),
  },

  codex: {
    hooksIn: '.codex/hooks.json',
    mcpIn: '.codex/config.toml',
    skillsIn: '.agents/skills',
    program: 'codex',
    announces: EVERY_START,
    file: ({ id }) => `.codex/sessions/2026/01/02/rollout-2026-01-02T03-04-05-${id}.jsonl`,
    header: ({ id, dir }) => [codex('session_meta', { id, cwd: dir, history_mode: 'paginated' })],
    turn: (_session, { prompt, file, code, command, output, reply }) => [
      codexItem({ type: 'UserMessage', content: [{ type: 'text', text: prompt }] }),
      codexItem({ type: 'FileChange', changes: { [file]: { type: 'add', content: code } }, status: 'completed' }),
      codexItem({ type: 'CommandExecution', command: ['bash', '-lc', command], aggregated_output: output }),
      codexItem({ type: 'AgentMessage', content: [{ type: 'Text', text: reply }] }),
    ],
    compaction: () => [codex('compacted', { message: 'So far.' })],
    payload: snakeCase,
    heard: { 'session-start': nested, prompt: nested },
    shell: (id) => ({ CODEX_SESSION_ID: id, CODEX_THREAD_ID: id }),
  },

  'gemini-cli': {
    hooksIn: '.gemini/settings.json',
    mcpIn: '.gemini/settings.json',
    skillsIn: '.agents/skills',
    program: 'gemini',
    announces: ['clear', 'resume'],
    file: ({ id, dir }) => `.gemini/tmp/${slug(dir)}/chats/session-2026-01-02T03-04-${id.slice(0, 8)}.jsonl`,
    beside: ({ dir }) => ({ '../.project_root': dir }),
    header: ({ id }) => [{ sessionId: id, projectHash: 'abc', startTime: now() }],
    turn: (_session, { prompt, file, code, command, output, reply }) => [
      gemini('user', [{ text: prompt }]),
      gemini('gemini', '', {
        toolCalls: [
          geminiCall('write_file', { file_path: file, content: code }, ''),
          geminiCall('run_shell_command', { command }, `Output: ${output}`),
        ],
      }),
      gemini('gemini', reply),
    ],
    compaction: () => [gemini('user', [{ text: '<state_snapshot>So far.</state_snapshot>' }]), { $patch: {} }],
    payload: snakeCase,
    heard: { prompt: nested },
    shell: () => ({ GEMINI_CLI: '1' }),
  },

  opencode: {
    hooksIn: '.opencode/plugins/baton.js',
    mcpIn: 'opencode.json',
    skillsIn: '.agents/skills',
    program: 'opencode',
    announces: EVERY_START,
    idPrefix: 'ses_',
    file: ({ id }) => `.cache/baton/opencode/${id}.json`,
    document: ({ id, dir }, messages) => ({ info: { id, directory: dir }, messages }),
    turn: (_session, { prompt, file, code, command, output, reply }) => [
      opencode('user', [{ type: 'text', text: prompt }]),
      opencode('assistant', [
        { type: 'tool', tool: 'write', state: { status: 'completed', input: { filePath: file, content: code } } },
        { type: 'tool', tool: 'bash', state: { status: 'completed', input: { command }, output } },
        { type: 'text', text: reply },
      ]),
    ],
    compaction: () => [opencode('assistant', [{ type: 'text', text: 'So far.' }], { summary: true })],
    payload: snakeCase,
    heard: { 'session-start': nested, prompt: nested },
    shell: (id) => ({ OPENCODE: '1', OPENCODE_SESSION_ID: id }),
  },

  'copilot-cli': {
    hooksIn: '.github/hooks/baton.json',
    mcpIn: '.mcp.json',
    skillsIn: '.agents/skills',
    program: 'copilot',
    announces: ['resume'],
    file: ({ id }) => `.copilot/session-state/${id}/events.jsonl`,
    header: ({ id, dir }) => [copilot('session.start', { sessionId: id, context: { cwd: dir } })],
    turn: (_session, { prompt, file, code, command, output, reply }) => [
      copilot('user.message', { content: prompt }),
      copilot('tool.execution_start', {
        toolCallId: 'a',
        toolName: 'create',
        arguments: { path: file, file_text: code },
      }),
      copilot('tool.execution_start', { toolCallId: 'b', toolName: 'bash', arguments: { command } }),
      copilot('tool.execution_complete', { toolCallId: 'a', success: true }),
      copilot('tool.execution_complete', { toolCallId: 'b', success: true, result: { content: output } }),
      copilot('assistant.message', { content: reply }),
    ],
    compaction: () => [copilot('session.compaction_complete', { success: true, summaryContent: 'So far.' })],
    payload: ({ id, dir }) => ({ sessionId: id, cwd: dir, source: 'new' }),
    hookEnv: (pid) => ({ COPILOT_CLI: '1', COPILOT_LOADER_PID: pid }),
    heard: Object.fromEntries(
      ['session-start', 'prompt'].map((event) => [event, (printed) => JSON.parse(printed).additionalContext]),
    ),
    shell: (id) => ({ COPILOT_CLI: '1', COPILOT_AGENT_SESSION_ID: id }),
  },

  kiro: {
    hooksIn: '.kiro/hooks/baton.json',
    mcpIn: '.kiro/settings/mcp.json',
    skillsIn: '.kiro/skills',
    program: 'kiro-cli',
    announces: [],
    idPrefix: 'sess_',
    file: ({ id, dir }) =>
      `.kiro/sessions/${createHash('sha256').update(dir).digest('hex').slice(0, 16)}/${id}/messages.jsonl`,
    beside: ({ dir }) => ({ 'session.json': JSON.stringify({ workspacePaths: [dir] }) }),
    turn: (_session, { prompt, file, code, command, output, reply }) => [
      kiro({ type: 'user', content: prompt }),
      kiro({ type: 'tool_call', toolCallId: 'a', toolName: 'fs_write', args: { path: file, text: code } }),
      kiro({ type: 'tool_result', toolCallId: 'a', success: true, content: '' }),
      kiro({ type: 'tool_call', toolCallId: 'b', toolName: 'execute_bash', args: { command } }),
      kiro({ type: 'tool_result', toolCallId: 'b', success: true, content: output }),
      kiro({ type: 'assistant', operationType: 'Say', content: reply }),
    ],
    compaction: () => [kiro({ type: 'tombstone', kind: 'summarization' })],
    payload: ({ id, dir }) => ({ session_id: id, cwd: dir }),
    heard: { 'session-start': String, prompt: String },
    shell: (id) => ({ KIRO_SESSION_ID: id }),
  },

  antigravity: {
    hooksIn: '.agents/hooks.json',
    mcpIn: '.agents/mcp_config.json',
    skillsIn: '.agents/skills',
    program: 'agy',
    announces: [],
    events: ['prompt', 'stop'],
    file: ({ id }) => `.gemini/antigravity-cli/brain/${id}/.system_generated/logs/transcript_full.jsonl`,
    beside: ({ id, dir }) => ({ '../../../../cache/last_conversations.json': JSON.stringify({ [dir]: id }) }),
    turn: (_session, { prompt, file, code, command, output, reply }) => [
      step('USER_INPUT', { source: 'USER_EXPLICIT', content: `<USER_REQUEST>\n${prompt}\n</USER_REQUEST>\n<X>y</X>` }),
      step('PLANNER_RESPONSE', {
        tool_calls: [
          { name: 'write_to_file', args: { TargetFile: JSON.stringify(file), CodeContent: JSON.stringify(code) } },
          { name: 'run_command', args: { CommandLine: JSON.stringify(command) } },
        ],
      }),
      step('CODE_ACTION', {}),
      step('RUN_COMMAND', { content: `\t\tStdout:\n\t\t${output}` }),
      step('PLANNER_RESPONSE', { content: reply }),
    ],
    payload: ({ id, dir }) => ({ conversationId: id, workspacePaths: [dir], invocationNum: 0, fullyIdle: true }),
    heard: { prompt: (printed) => JSON.parse(printed).injectSteps[0].userMessage },
    shell: (id) => ({ ANTIGRAVITY_CONVERSATION_ID: id }),
  },

  cursor: {
    hooksIn: '.cursor/hooks.json',
    mcpIn: '.cursor/mcp.json',
    skillsIn: '.cursor/skills',
    program: 'agent',
    announces: [],
    file: ({ id, dir }) => `.cursor/projects/${slug(dir).slice(1)}/agent-transcripts/${id}/${id}.jsonl`,
    turn: (_session, { prompt, file, code, command, reply }) => [
      {
        role: 'user',
        message: { content: [{ type: 'text', text: `${aMinuteAgo()}\n<user_query>\n${prompt}\n</user_query>` }] },
      },
      {
        role: 'assistant',
        message: {
          content: [
            { type: 'tool_use', name: 'Write', input: { path: file, contents: code } },
            { type: 'tool_use', name: 'Shell', input: { command } },
          ],
        },
      },
      { role: 'assistant', message: { content: [{ type: 'text', text: reply }] } },
    ],
    payload: ({ id, dir }) => ({ conversation_id: id, workspace_roots: [dir], transcript_path: null }),
    heard: { 'session-start': (printed) => JSON.parse(printed).additional_context },
    shell: (id) => ({ CURSOR_AGENT: '1', CURSOR_CONVERSATION_ID: id }),
  },
}
