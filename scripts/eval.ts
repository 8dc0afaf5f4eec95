/** Measures how many labelled facts the built CLI's briefs recall. docs/internals/distilling.md describes the corpus folder. */
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { UserError } from '../src/util/errors.ts'
import { dialogueOf, tail, turns } from './eval/baselines.ts'
import { type LabelledSession, readCorpus } from './eval/corpus.ts'
import { recalls } from './eval/recall.ts'

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url))
const BUDGETS = [2000, 4000, 9000]
const METHODS = ['baton', 'turns', 'tail'] as const
const KINDS = ['goal', 'instruction', 'decision', 'dead_end', 'progress', 'next']

interface Outcome {
  kind: string
  budget: number
  method: (typeof METHODS)[number]
  recalled: boolean
}

function outcomesOf({ id, transcript, facts }: LabelledSession, scratch: string): Outcome[] {
  const path = join(scratch, 'session.jsonl')
  writeFileSync(path, transcript)
  // With no configuration in reach, no model is called and no pattern of the user's changes the score.
  const env = { PATH: process.env.PATH, HOME: scratch, USERPROFILE: scratch }
  const dialogue = dialogueOf(transcript.toString())
  return BUDGETS.flatMap((budget) => {
    const distill = [CLI, 'distill', path, '--budget', String(budget)]
    const { status, stdout, stderr } = spawnSync(process.execPath, distill, { cwd: scratch, env, encoding: 'utf8' })
    if (status !== 0) throw new UserError(`${id} could not be distilled: ${stderr.trim()}`)
    const briefs = {
      baton: stdout,
      turns: turns(dialogue, budget),
      tail: tail(dialogue, budget),
    }
    return METHODS.flatMap((method) =>
      facts.map((fact) => ({
        kind: fact.kind,
        budget,
        method,
        recalled: recalls(briefs[method].slice(0, budget), fact),
      })),
    )
  })
}

const line = (name: string, cells: readonly string[]) =>
  name.padEnd(18) + cells.map((cell) => cell.padStart(9)).join('')

function row(name: string, outcomes: readonly Outcome[]): string {
  const facts = outcomes.length / METHODS.length
  const hits = METHODS.map(
    (method) => outcomes.filter((outcome) => outcome.method === method && outcome.recalled).length,
  )
  return line(name, [String(facts), ...hits.map((count) => `${((100 * count) / facts).toFixed(1)}%`)])
}

function table(budget: number, all: readonly Outcome[]): string {
  const outcomes = all.filter((outcome) => outcome.budget === budget)
  const present = new Set(outcomes.map(({ kind }) => kind))
  const kinds = new Set([...KINDS.filter((kind) => present.has(kind)), ...present])
  return [
    line(`${budget} characters`, ['facts', ...METHODS]),
    ...[...kinds].map((kind) =>
      row(
        kind,
        outcomes.filter((outcome) => outcome.kind === kind),
      ),
    ),
    row('overall', outcomes),
  ].join('\n')
}

function evaluate(folder: string, ids: readonly string[]): string {
  // npm runs a script in the package's folder, and says in INIT_CWD where it was asked.
  const corpus = readCorpus(resolve(process.env.INIT_CWD ?? '.', folder))
  const unknown = ids.find((id) => !corpus.some((session) => session.id === id))
  if (unknown) throw new UserError(`labels.json has no session ${unknown}.`)
  const sessions = corpus.filter(({ id, facts }) => facts.length > 0 && (ids.length === 0 || ids.includes(id)))
  if (sessions.length === 0) throw new UserError('labels.json holds no facts.')
  const scratch = mkdtempSync(join(tmpdir(), 'baton-eval-'))
  try {
    const outcomes = sessions.flatMap((session) => outcomesOf(session, scratch))
    return BUDGETS.map((budget) => table(budget, outcomes)).join('\n\n')
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

const [folder, ...ids] = process.argv.slice(2)
try {
  if (folder) console.log(evaluate(folder, ids))
  else {
    console.error('Usage: npm run eval -- <corpus folder> [session id]…')
    process.exitCode = 2
  }
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(error.message)
  process.exitCode = 1
}
