import fs from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { onTestFinished } from 'vitest'
import { scriptedModel } from './model.ts'
import { RUNNERS } from './runners.ts'

export * from './steps.ts'

const PROGRAMS = resolve(process.env.BATON_AGENTS_DIR ?? '.agents-cache', 'node_modules/.bin')

/**
 * Starts a scripted model and returns it with `place`, where the agent is on the PATH and talks to that model.
 * It is for tests in which something else starts the agent.
 */
export async function prepareAgent(name, place, script = [], options = {}) {
  const runner = RUNNERS[name]
  const model = await scriptedModel(runner, script, (step) =>
    runner.tools[step.kind](step.path ? { ...step, path: place.path(step.path) } : step),
  )
  const PATH = [place.env.PATH, PROGRAMS].join(delimiter)
  // Codex distrusts a HOME that lies under the temporary folder.
  const TMPDIR = `${place.home}-tmp`
  fs.mkdirSync(TMPDIR, { recursive: true })
  // Agents run commands in a login shell, which resets the PATH.
  place.write(join(place.home, '.profile'), `export PATH='${PATH}'\n`)
  const ready = place.with({ PATH, TMPDIR, SHELL: '/bin/bash', LANG: 'C.UTF-8' })
  return { ...model, place: ready.with(runner.configure(ready, model.url, options)) }
}

/**
 * Runs one prompt through a real agent, headless, and fails unless it exits 0 with the whole script played.
 * Returns `{ requests, stdout, stderr }`. Options: `resume` continues the last session. For Codex, `sandbox`
 * names a mode or `default`, and `unapproved` keeps its check of hook approvals. For Claude Code,
 * `unapproved` allows edits and nothing else.
 */
export async function runAgent(name, place, prompt, script = [], options = {}) {
  const runner = RUNNERS[name]
  const { place: ready, requests, unplayed } = await prepareAgent(name, place, script, options)
  const { child, done } = ready.start(join(PROGRAMS, runner.program), runner.args(prompt, options))
  onTestFinished(() => void child.kill('SIGKILL'))
  child.stdin.end(runner.promptOnStdin ? prompt : '')
  const { status, stdout, stderr } = await done
  if (status !== 0 || unplayed.length > 0) {
    throw new Error(`${name} exited ${status} with ${unplayed.length} steps unplayed\n${stdout}${stderr}`)
  }
  return { requests, stdout, stderr }
}
