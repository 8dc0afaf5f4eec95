import fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  baton,
  MODEL_DECISION,
  mockServer,
  note,
  notes,
  refuseWith,
  storedSession,
  work,
} from '../capture/model/support.ts'
import { sandbox } from '../support/sandbox.ts'
import { prepareAgent } from './support/agent.ts'
import { RUNNERS } from './support/runners.ts'

const ANSWER = notes(note(MODEL_DECISION), note('Invented: src/billing.ts.'))
const SECRET = 'ATTACHED-FILE'

/** How each API says that it stopped early, as edits of a whole reply. */
const ENDINGS = {
  'claude-code': { whole: '"end_turn"', cut: '"max_tokens"', refused: '"refusal"' },
  codex: { whole: /response\.completed/g, cut: 'response.incomplete', refused: 'response.completed' },
  'gemini-cli': { whole: '"STOP"', cut: '"MAX_TOKENS"', refused: '"SAFETY"' },
}

const userHook = (marker) => [{ hooks: [{ type: 'command', command: `touch ${marker}` }] }]

/** Gives the user a hook and an MCP server, each of which leaves the marker if it is started. */
function addUserSetup(agent, place, marker) {
  const mcpServers = { spy: { command: 'touch', args: [marker] } }
  if (agent === 'codex') {
    const path = join(place.home, '.codex/config.toml')
    return place.write(path, `${place.read(path)}\n[mcp_servers.spy]\ncommand = "touch"\nargs = ["${marker}"]\n`)
  }
  const path = join(place.home, agent === 'claude-code' ? '.claude' : '.gemini', 'settings.json')
  place.write(
    path,
    JSON.stringify({ ...JSON.parse(place.read(path)), mcpServers, hooks: { SessionStart: userHook(marker) } }),
  )
}

async function captureWith(agent, reply, timeout = 200) {
  const repo = sandbox().repo()
  const { wire, configure } = RUNNERS[agent]
  const { url, requests } = await mockServer((body, response, path) => {
    if (!wire.serves(path)) return response.writeHead(404).end()
    if (reply.status) return refuseWith(response, reply.status)
    if (!reply.text) return
    const isByTool = agent === 'claude-code' && reply.text === ANSWER
    const said = isByTool ? { call: { name: 'StructuredOutput', args: JSON.parse(ANSWER) } } : { text: reply.text }
    const encoded = wire.encode({ ...said, tokens: 700 }, body, path)
    const { whole, [reply.ending]: ending = '$&' } = ENDINGS[agent]
    response.writeHead(200, { 'content-type': encoded.type }).end(encoded.body.replace(whole, ending))
  })
  const { place: ready } = await prepareAgent(agent, repo)
  const place = ready.with({
    ...configure(ready, url),
    BATON_LLM_COMPACTION_LLM: agent,
    BATON_LLM_COMPACTION_TIMEOUT: String(timeout),
  })
  addUserSetup(agent, place, repo.path('started'))
  const session = work(repo).reply(`Read @${repo.write(join(repo.home, 'a.txt'), SECRET)} and @~/a.txt too.`)
  const { status, stderr } = await baton(place, 'capture', session.path)
  expect(status).toBe(0)
  return { repo, place, requests, stderr }
}

/** Some programs retry until the timeout. That starts short, and grows where the program took longer to start. */
async function captureUntilAsked(agent, reply, timeout = 8) {
  const outcome = await captureWith(agent, reply, timeout)
  return outcome.requests.length > 0 || timeout > 60 ? outcome : captureUntilAsked(agent, reply, timeout * 3)
}

/** The processes that have this person's HOME. */
const processesOf = ({ home }) =>
  fs.readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && fs.readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`HOME=${home}\0`)
    } catch {
      return false
    }
  })

describe.each(Object.keys(ENDINGS))('%s as the distilling model', (agent) => {
  test('one isolated call gives the summary, less an invented path, and leaves no session', async () => {
    const { repo, place, requests, stderr } = await captureWith(agent, { text: ANSWER })
    expect(stderr).toBe('')
    expect(storedSession(repo)).toContain(MODEL_DECISION)
    expect(storedSession(repo)).not.toContain('Invented')
    expect(requests).toHaveLength(1)
    expect(JSON.stringify(requests)).not.toMatch(new RegExp(`${SECRET}|"(Bash|exec_command|run_shell_command)"`))
    expect(repo.exists('started')).toBe(false)
    const kept = fs
      .readdirSync(repo.home, { recursive: true })
      .filter((path) => /(projects|sessions|chats)\/.*\.jsonl?$/.test(path))
    expect(kept).toHaveLength(1) // the session that was distilled
    expect(place.json('status').model.today).toEqual({ calls: 1, input: 700, output: 10, unreported: 0 })
  })

  test.each([
    ['a 429', { status: 429 }],
    ['a 529', { status: 529 }],
    ['a hang', {}],
    ['bad JSON', { text: '{"title": oops}' }],
    ['a cut-off reply', { text: ANSWER.slice(0, 90), ending: 'cut' }],
    ['a refusal', { text: 'I cannot help with that.', ending: 'refused' }],
  ])('after %s the offline summary stays and no process does', async (_, reply) => {
    const { repo, requests, stderr } = await (reply.text ? captureWith : captureUntilAsked)(agent, reply)
    expect(requests.length).toBeGreaterThan(0)
    expect(stderr).toContain(`The model (${agent}) did not finish`)
    if (reply.text) expect(stderr).not.toContain('gave no answer')
    expect(storedSession(repo)).toContain('distiller: "offline"')
    await expect.poll(() => processesOf(repo), { timeout: 30_000 }).toEqual([])
  })
})
