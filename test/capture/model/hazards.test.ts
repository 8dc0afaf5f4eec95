import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isRunning } from '../../../src/util/lock.ts'
import { CLI, sandbox, until } from '../../support/sandbox.ts'
import { baton, MODEL_DECISION, modelDone, note, notes, storedSession, withApi, work } from './support.ts'

/** Puts a script in the place of `claude`. It logs how it was called, and then does `rest`. */
function withProgram(rest, env = {}) {
  const box = sandbox()
  const log = join(box.root, 'calls.jsonl')
  const script = `#!/usr/bin/env node
const fs = require('fs'), { spawn, spawnSync } = require('child_process')
const helper = spawn('sleep', ['600'], { stdio: 'inherit' })
helper.unref()
const call = { args: process.argv.slice(2), cwd: process.cwd(), files: fs.readdirSync('.'), env: process.env }
fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify({ ...call, pids: [process.pid, helper.pid] }) + '\\n')
${rest}`
  fs.writeFileSync(join(box.bin, 'claude'), script, { mode: 0o755 })
  const repo = box.repo()
  const calls = () =>
    repo.exists(log)
      ? repo
          .read(log)
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : []
  return { repo: repo.with({ BATON_LLM_COMPACTION_LLM: 'claude-code', REPO: repo.dir, ...env }), calls }
}

const HANG = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"
const isGone = ({ pids, cwd }) => !pids.some(isRunning) && !fs.existsSync(cwd)

test('the summariser fires no hook and cannot carry on the task: one call, no tools, an empty folder elsewhere', async () => {
  const result = { type: 'result', structured_output: JSON.parse(notes(note(MODEL_DECISION))) }
  const { repo, calls } = withProgram(`
const payload = JSON.stringify({ session_id: 'junk', cwd: process.env.REPO })
spawnSync('git-baton', ['hook', 'claude-code', 'session-end'], { input: payload, cwd: process.env.REPO })
console.log(${JSON.stringify(JSON.stringify(result))})`)
  await work(repo).end()
  await modelDone(repo)

  const [call, second] = calls()
  expect(second).toBeUndefined()
  expect(call.args.join(' ')).toContain('--safe-mode --tools  --no-session-persistence')
  expect(call).toMatchObject({ files: [], env: { BATON_DISABLE: '1' } })
  expect(call.env).not.toHaveProperty('CLAUDE_CODE_SESSION_ID')
  expect(call.cwd).not.toContain(repo.dir)
  expect(fs.readdirSync(repo.state('seen'))).toHaveLength(1)
  expect(storedSession(repo)).toContain(MODEL_DECISION)
  await until(() => isGone(call))
})

test('a summariser that hangs leaves no process behind at the timeout', async () => {
  const { repo, calls } = withProgram(HANG, { BATON_LLM_COMPACTION_TIMEOUT: '4' })
  expect((await baton(repo, 'capture', work(repo).path)).stderr).toContain('no answer in 4 s')
  await until(() => isGone(calls()[0]))
})

test('nor when Baton is killed, and the call still counts against the caps', async () => {
  const { repo, calls } = withProgram(HANG)
  const { child } = repo.start(process.execPath, [CLI, 'capture', work(repo).path])
  await until(() => calls().length > 0)
  child.kill('SIGKILL')
  await until(() => isGone(calls()[0]))
  expect(storedSession(repo)).toContain('distiller: "offline"')
  expect(repo.json('status').model.today.unreported).toBeGreaterThan(0)
})

test('no tokens are spent unseen: none by default, by a read or by a committed file, and usage is capped and shown', async () => {
  const repo = sandbox().repo()
  const { place, requests } = await withApi(repo, () => notes(note(MODEL_DECISION)))
  repo.write('.baton.yaml', 'llm:\n  compaction: { llm: anthropic, daily_tokens: 1000000, session_tokens: 9999999 }\n')
  const { stderr } = await baton(place.with({ BATON_LLM_COMPACTION_LLM: '' }), 'capture', work(repo).path)
  expect(stderr.match(/\w+(?= is ignored)/g)).toEqual(['llm', 'daily_tokens', 'session_tokens'])
  fs.rmSync(repo.path('.baton.yaml'))
  const session = work(repo)
  for (const args of [
    ['show', session.id],
    ['distill', session.path],
  ])
    await baton(place, ...args)
  const small = await baton(place.with({ BATON_LLM_COMPACTION_SESSION_TOKENS: '500' }), 'capture', session.path)
  expect(small.stderr).toContain('session cap of 500')
  expect(requests).toEqual([])

  const frugal = place.with({ BATON_LLM_COMPACTION_DAILY_TOKENS: '4200' })
  expect((await baton(frugal, 'capture', session.path, work(repo).path)).stderr).toContain('daily cap of 4200')
  expect(requests).toHaveLength(1)
  for (const command of ['status', 'doctor']) {
    expect(frugal.tryBaton(command).stdout).toContain('today 1 call, 700 tokens in and 50 out (caps: 4200 a day')
  }
})
