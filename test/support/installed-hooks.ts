import { claudeSession } from './claude-session.ts'

/** The commands for an event in a settings file that is laid out as Claude Code's, Codex's and Gemini CLI's are. */
export const commandsIn = (place, file, event) =>
  JSON.parse(place.read(file)).hooks[event].flatMap((group) => group.hooks.map(({ command }) => command))

export const payloadOf = (session, extra = {}) =>
  JSON.stringify({ session_id: session.id, transcript_path: session.path, cwd: session.shell.dir, ...extra })

/** Runs these commands side by side for one event, as Claude Code does, and returns what each printed. */
export function fire(session, commands, extra = {}) {
  return Promise.all(
    commands.map(async (command) => {
      const { child, done } = session.shell.start('sh', ['-c', command])
      child.stdin.on('error', () => {}).end(payloadOf(session, extra))
      const { status, stdout, stderr } = await done
      if (status !== 0 || stderr) throw new Error(`${command} exited ${status}\n${stderr}`)
      return stdout
    }),
  )
}

/** One whole session through the hooks in these files. Returns what its start printed. */
export async function sessionThrough(place, files, reply = 'I decided to use SQLite because it needs no server.') {
  const commands = (event) => files.flatMap((file) => commandsIn(place, file, event))
  const session = claudeSession(place)
  const printed = await fire(session, commands('SessionStart'), { source: 'startup' })
  session.prompt('Choose a store for the price cache').reply(reply)
  await fire(session, commands('SessionEnd'), { reason: 'other' })
  await place.settle()
  return printed.join('')
}

/** The hooks file that the first release wrote for Claude Code or Codex. */
export function releasedHooks(agent) {
  const limits = agent === 'codex' ? { SessionStart: { additionalContextLimit: 0 }, SessionEnd: { timeout: 3 } } : {}
  const events = {
    SessionStart: 'session-start',
    UserPromptSubmit: 'prompt',
    Stop: 'stop',
    PreCompact: 'pre-compact',
    SessionEnd: 'session-end',
  }
  const hooks = Object.entries(events).map(([name, event]) => {
    const call = `hook ${agent} ${event} 2>/dev/null`
    const command = `git-baton ${call} || "$(git rev-parse --git-common-dir 2>/dev/null)/baton/bin/git-baton" ${call} || true`
    return [name, [{ hooks: [{ type: 'command', command, timeout: 15, ...limits[name] }] }]]
  })
  return JSON.stringify({ hooks: Object.fromEntries(hooks) }, null, 2)
}
