import type { AuditEvent } from '../../memory/event.ts'
import type { RequiredCheck } from '../guides/parse.ts'
import type { SensorRun } from './events.ts'
import { type Intent, stepsOfStage } from './intent.ts'
import { journalOf } from './journal.ts'
import { markOf } from './progress.ts'
import { type OpenQuestion, openQuestionsOf } from './questions.ts'

/** What is known for and against the work behind a gate. */

/** The code that a gate judges. */
export interface CodeState {
  fingerprint?: string
  commit?: string
}

export interface CheckStanding {
  name: string
  /** `stale` passed, but on other code. `other-command` passed, but is not the command that the team requires. */
  state: 'passed' | 'failed' | 'stale' | 'other-command' | 'not-run'
  /** As last run. */
  command?: string
  exitCode?: number
  required: boolean
  /** It is required and has not passed, and a person let the gate open all the same. */
  overridden: boolean
}

export interface Evidence {
  checks: CheckStanding[]
  openQuestions: OpenQuestion[]
}

type Run = AuditEvent<SensorRun>

/** The last run of each check. */
export const latestRuns = (intent: Pick<Intent, 'events'>): Map<string, Run> =>
  new Map(journalOf(intent).sensors.map((run) => [run.data.name, run]))

/** A run that an earlier release recorded has no fingerprint, so its commit has to do. */
const ranOnOtherCode = ({ data, commit }: Run, code: CodeState) =>
  data.code ? data.code !== code.fingerprint : commit !== undefined && commit !== code.commit

/** The shell has taken the quotes out of a command that was typed after `--`. */
const unquoted = (command: string) => command.replace(/['"]/g, '')

export const isSameCommand = (a: string, b: string): boolean => unquoted(a) === unquoted(b)

function stateOf(run: Run | undefined, code: CodeState | undefined, required?: RequiredCheck): CheckStanding['state'] {
  if (!run) return 'not-run'
  if (run.data.exitCode !== 0) return 'failed'
  if (required?.command && !isSameCommand(required.command, run.data.command)) return 'other-command'
  return code && ranOnOtherCode(run, code) ? 'stale' : 'passed'
}

/** An override ends when the code changes, or when the stage is sent back or begun again. */
function overriddenChecks(intent: Intent, slug: string, code: CodeState | undefined): string[] {
  const attempt = stepsOfStage(intent, slug).findLast(({ progress }) =>
    ['active', 'revising'].includes(markOf(progress, slug)?.state ?? ''),
  )
  const events = intent.events.slice(attempt ? intent.events.indexOf(attempt.event) : 0)
  return journalOf({ events })
    .overrides.filter(({ data }) => data.stage === slug && data.code === code?.fingerprint)
    .flatMap(({ data }) => data.checks)
}

/** Where the code is not known, no check is called stale. */
export function evidenceOf(
  intent: Intent,
  slug: string,
  code: CodeState | undefined,
  requiredChecks: readonly RequiredCheck[] = [],
): Evidence {
  const runs = latestRuns(intent)
  const overridden = overriddenChecks(intent, slug, code)
  const names = new Set([...requiredChecks.map(({ name }) => name), ...runs.keys()])
  const checks = [...names].map((name): CheckStanding => {
    const run = runs.get(name)
    const required = requiredChecks.find((check) => check.name === name)
    const state = stateOf(run, code, required)
    return {
      name,
      state,
      command: run?.data.command,
      exitCode: run?.data.exitCode,
      required: required !== undefined,
      overridden: state !== 'passed' && overridden.includes(name),
    }
  })
  return { checks, openQuestions: openQuestionsOf(intent) }
}

/** The required checks that keep the gate shut. */
export const blockingChecks = ({ checks }: Evidence): CheckStanding[] =>
  checks.filter(({ required, state, overridden }) => required && state !== 'passed' && !overridden)

export function checkInWords({ name, state, command, exitCode, required, overridden }: CheckStanding): string {
  const verdict = {
    passed: 'passed',
    failed: `failed with exit code ${exitCode}`,
    stale: 'is older than the code: the files have changed since it passed',
    'other-command': 'was run with another command than the team requires',
    'not-run': 'has not been run',
  }[state]
  const subject = `The ${required ? 'required ' : ''}check ${name}${command ? ` (${command})` : ''}`
  return `${subject} ${verdict}.${overridden ? ' A person overrode it.' : ''}`
}

export const questionInWords = ({ id, text }: OpenQuestion): string => `The question ${id} is still open: ${text}`

/** What whoever decides on the gate has to be told. */
export const concernsOf = ({ checks, openQuestions }: Evidence): string[] => [
  ...checks.filter(({ state }) => state !== 'passed').map(checkInWords),
  ...openQuestions.map(questionInWords),
]
