// Connects OpenCode to Baton. `baton init` writes this file and `baton uninstall` removes it.
import { exec } from 'node:child_process'
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

/**
 * @typedef {{ id: string, parentID?: string }} Info
 * @typedef {{ sessionID?: string }} Call
 * @typedef {{ parts?: { tool?: string, state?: { metadata?: { sessionId?: string } } }[] }} Message
 * @typedef {{ id?: string, messageID?: string, sessionID?: string, type: string, text?: string, synthetic?: boolean }} Part
 * @typedef {(request: { path: { id: string } }) => Promise<{ data?: unknown }>} Fetch
 * @typedef {{ session: { get: Fetch, messages: Fetch }, tui: { showToast(request: object): Promise<unknown> } }} Client
 */

const COMMAND = process.platform === 'win32' ? 'git-baton hook opencode EVENT' : 'HOOK_COMMAND'
const EXPORTS = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'baton', 'opencode')
const FILE_TOOLS = /^(read|edit|multiedit|write|patch|apply_patch)$/
/** A server has many sessions side by side, so there a new one is no clear. */
const IS_SERVER = process.argv.some((word) => /^(serve|web|acp)$/.test(word))

/** @param {{ client: Client, directory: string }} context */
export const BatonPlugin = async ({ client, directory }) => {
  if (!/^(|0|false|no|off)$/i.test(process.env.BATON_DISABLE ?? '')) return {}
  /** The parent of each session that was created in this process. @type {Map<string, string | undefined>} */
  const created = new Map()
  /** @type {Map<string, Promise<string | undefined>>} */
  const briefs = new Map()
  /** @type {Set<string>} */
  const open = new Set()
  /** @type {Promise<unknown>} */
  let work = Promise.resolve()
  let isInstalled = false

  /** @type {(id: string) => string} */
  const rootOf = (id) => (created.get(id) ? rootOf(created.get(id) ?? id) : id)
  /** @type {(id: string) => string} */
  const exportOf = (id) => join(EXPORTS, `${id}.json`)

  /**
   * Runs tasks in order and never fails. OpenCode does not wait for event handlers, so `dispose` waits for these.
   * @template T
   * @param {() => Promise<T>} task
   */
  function inTurn(task) {
    const result = work.then(task).catch(() => undefined)
    work = result
    return result
  }

  /** The messages of the subagents that these messages started, by session. @param {Message[]} messages */
  async function subagentsIn(messages) {
    const tasks = messages.flatMap(({ parts = [] }) => parts.filter(({ tool }) => tool === 'task'))
    const ids = new Set(tasks.flatMap(({ state }) => state?.metadata?.sessionId ?? []))
    const fetched = [...ids].map(async (id) => [
      id,
      (await client.session.messages({ path: { id } }).catch(() => undefined))?.data,
    ])
    return Object.fromEntries(await Promise.all(fetched))
  }

  /** @type {(id: string) => Promise<unknown>} */
  const save = (id) =>
    inTurn(async () => {
      if (!isInstalled) return
      const request = { path: { id } }
      const [info, messages] = await Promise.all([client.session.get(request), client.session.messages(request)])
      if (!info.data || !messages.data) return
      const subagents = await subagentsIn(/** @type {Message[]} */ (messages.data))
      const temporary = `${exportOf(id)}.${process.pid}`
      mkdirSync(EXPORTS, { recursive: true, mode: 0o700 })
      writeFileSync(temporary, JSON.stringify({ info: info.data, messages: messages.data, subagents }), { mode: 0o600 })
      renameSync(temporary, exportOf(id))
    })

  /** Resolves to the context for the model. @type {(event: string, id: string, extra?: object) => Promise<string | undefined>} */
  const hook = (event, id, extra) =>
    inTurn(async () => {
      const printed = await new Promise((resolve) => {
        const options = { cwd: directory, timeout: 15_000, windowsHide: true }
        const { stdin } = exec(COMMAND.replaceAll('EVENT', event), options, (error, stdout) => {
          isInstalled ||= !error
          resolve(stdout)
        })
        stdin?.on('error', () => {})
        stdin?.end(JSON.stringify({ session_id: id, transcript_path: exportOf(id), cwd: directory, ...extra }))
      })
      const { systemMessage: message, hookSpecificOutput } = JSON.parse(printed || '{}')
      if (message) client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => {})
      return hookSpecificOutput?.additionalContext
    })

  /** @type {(event: string, id: string, extra?: object) => Promise<string | undefined>} */
  const saveAndHook = (event, id, extra) => {
    void save(id)
    return hook(event, id, extra)
  }

  /** OpenCode tells a session nothing when it is left. @param {string} reason */
  function endAll(reason) {
    for (const id of open) void saveAndHook('session-end', id, { reason })
    open.clear()
  }

  /** A resumed session has no start event, so a session starts when it is first seen. @param {string} id */
  function briefFor(id) {
    if (!briefs.has(id)) {
      const isClear = created.has(id) && open.size > 0 && !IS_SERVER
      if (isClear) endAll('clear')
      const source = isClear ? 'clear' : created.has(id) ? 'startup' : 'resume'
      briefs.set(id, hook('session-start', id, { source }))
    }
    open.add(id)
    return briefs.get(id)
  }

  /**
   * A subagent's session is no session of its own.
   * @param {string | undefined} id
   * @returns {id is string}
   */
  const isMain = (id) => id !== undefined && rootOf(id) === id

  return {
    /** @param {{ event: { type: string, properties?: Call & { info?: Info } } }} input */
    async event({ event: { type, properties = {} } }) {
      const { info } = properties
      const id = properties.sessionID ?? info?.id
      if (id && type === 'session.created') created.set(id, info?.parentID)
      if (!isMain(id)) return
      if (type === 'session.idle') await saveAndHook('stop', id)
      if (type === 'session.compacted') briefs.set(id, saveAndHook('session-start', id, { source: 'compact' }))
      if (type === 'session.deleted') {
        open.delete(id)
        await inTurn(async () => rmSync(exportOf(id), { force: true }))
      }
    },
    /** @type {(call: Call, output?: { parts?: Part[] }) => Promise<void>} */
    async 'chat.message'({ sessionID }, { parts = [] } = {}) {
      if (!isMain(sessionID)) return
      await briefFor(sessionID)
      const typed = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic)
      const text = await hook('prompt', sessionID, { prompt: typed.map((part) => part.text).join('\n') })
      const last = parts.at(-1)
      if (!text || !last) return
      // Parts are ordered by their ids. A synthetic one reaches the model and is not shown as the user's.
      parts.push({ id: `${last.id}b`, messageID: last.messageID, sessionID, type: 'text', text, synthetic: true })
    },
    /** The system prompt is made anew for each request and never stored. @type {(call: Call, output: { system: string[] }) => Promise<void>} */
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const brief = isMain(sessionID) && (await (briefs.get(sessionID) ?? briefFor(sessionID)))
      if (brief) system.push(brief)
    },
    /** @param {Call} call */
    async 'experimental.session.compacting'({ sessionID }) {
      if (isMain(sessionID)) await saveAndHook('pre-compact', sessionID)
    },
    /** A commit or a call to Baton may capture the session in mid-turn. @type {(call: Call & { tool: string }, output: { args?: { command?: string } }) => Promise<void>} */
    async 'tool.execute.before'({ sessionID, tool }, { args }) {
      if (sessionID && /\b(baton|commit|push)/.test(`${tool} ${args?.command}`)) await save(rootOf(sessionID))
    },
    /** @type {(call: Call & { tool: string, args?: object }, result: { output?: string }) => Promise<void>} */
    async 'tool.execute.after'({ sessionID, tool, args }, result) {
      if (!sessionID || !FILE_TOOLS.test(tool)) return
      const agent_id = rootOf(sessionID) === sessionID ? undefined : sessionID
      const text = await hook('file', rootOf(sessionID), { tool_input: args, agent_id })
      if (text) result.output = `${result.output ?? ''}\n\n<hook_context>\n${text}\n</hook_context>`
    },
    /** @type {(call: Call, output: { env: Record<string, string> }) => Promise<void>} */
    async 'shell.env'({ sessionID }, { env }) {
      if (sessionID) env.OPENCODE_SESSION_ID = rootOf(sessionID)
    },
    async dispose() {
      endAll('exit')
      await work
    },
  }
}
