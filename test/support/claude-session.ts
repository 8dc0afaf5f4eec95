import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { dirname, join } from 'node:path'

let lastTime = 0

/** Writes a transcript where and how Claude Code would, and fires its hooks. Each step appends at once. */
export function claudeSession(place, { id = randomUUID(), terminal = '4242', startedAt = undefined } = {}) {
  const path = join(place.home, '.claude/projects', place.dir.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`)
  const gitBranch = place.run('git', ['branch', '--show-current']).stdout.trim()
  let time = startedAt && Date.parse(startedAt)
  let parentUuid = null

  function append(record) {
    lastTime = Math.max(Date.now(), lastTime + 1)
    if (time) time += 1000
    const when = new Date(time || lastTime)
    const uuid = randomUUID()
    const common = { sessionId: id, cwd: place.dir, gitBranch, version: '2.1.358', timestamp: when.toISOString() }
    fs.mkdirSync(dirname(path), { recursive: true })
    fs.appendFileSync(path, `${JSON.stringify({ parentUuid, isSidechain: false, ...record, uuid, ...common })}\n`)
    fs.utimesSync(path, when, when)
    parentUuid = uuid
    return session
  }

  const user = (content, extra = {}) => append({ type: 'user', message: { role: 'user', content }, ...extra })
  const assistant = (block) => {
    const usage = { input_tokens: 100, output_tokens: 10 }
    return append({
      message: { id: `msg_${randomUUID()}`, role: 'assistant', content: [block], usage },
      type: 'assistant',
    })
  }

  function tool(name, input, content, toolUseResult = {}, is_error = false) {
    const call = `toolu_${randomUUID()}`
    assistant({ type: 'tool_use', id: call, name, input })
    return user([{ type: 'tool_result', tool_use_id: call, content, is_error }], { toolUseResult })
  }

  const session = {
    id,
    path,
    append,
    tool,
    /** The agent's shell: commands run here see the session's variables. */
    shell: place.with({ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: id, CLAUDE_PID: terminal }),
    prompt: (text) => user(text, { origin: { kind: 'human' }, promptSource: 'typed' }),
    slash: (name, args = '') => user(`<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`),
    reply: (text) => assistant({ type: 'text', text }),
    /** Also writes the file. */
    edit(file, content = `${randomUUID()}\n`) {
      const file_path = place.write(file, content)
      return tool('Write', { file_path, content }, 'File created successfully', { type: 'create', filePath: file_path })
    },
    bash: (command, output = '', failed = false) =>
      tool('Bash', { command }, failed ? `Exit code 1\n${output}` : output, { stdout: output, stderr: '' }, failed),
    /** Really commits everything, from the agent's shell, and returns the commit's id. */
    commit(message) {
      session.shell.git('add', '-A')
      session.bash(`git commit -m "${message}"`, session.shell.git('commit', '-m', message))
      return place.git('rev-parse', 'HEAD')
    },
    compact(summary) {
      append({ type: 'system', subtype: 'compact_boundary', compactMetadata: { trigger: 'auto' } })
      return user(`This session is being continued.\n\nSummary:\n${summary}`, { isCompactSummary: true })
    },
    /** Returns what the hook printed. */
    hook: (event, extra = {}) =>
      session.shell.hook('claude-code', event, { session_id: id, transcript_path: path, cwd: place.dir, ...extra }),
    /** Fires the start hook and returns the brief, or '' if there is none. */
    start(source = 'startup') {
      const printed = session.hook('session-start', { source })
      return (printed && JSON.parse(printed).hookSpecificOutput?.additionalContext) || ''
    },
    /** Fires the end hook and waits for the capture. */
    async end(reason = 'prompt_input_exit') {
      session.hook('session-end', { reason })
      await place.settle()
    },
  }
  return session
}
