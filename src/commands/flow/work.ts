import { spawnSync } from 'node:child_process'
import { constants } from 'node:os'
import { messageOf } from '../../util/errors.ts'
import { approveStage, finishStage, overrideGate } from '../../workflow/operations/gate.ts'
import { addLearning, addNote, answerQuestion, runSensor } from '../../workflow/operations/journal.ts'
import { rejectStage, skipStage } from '../../workflow/operations/stage.ts'
import type { Action } from '../shell/command.ts'
import { warn } from '../shell/terminal.ts'
import { contextOf } from './context.ts'

export const done: Action = async (args) => finishStage(await contextOf(args))

export const approve: Action = async (args) => approveStage(await contextOf(args))

export const override: Action = async (args) => overrideGate(await contextOf(args), args.text('reason'))

export const reject: Action = async (args) => rejectStage(await contextOf(args), args.text('feedback'))

export const skip: Action = async (args) => skipStage(await contextOf(args), args.text('reason'))

export const note: Action = async (args) => addNote(await contextOf(args), args.text('kind'), args.operands.join(' '))

export const answer: Action = async (args) =>
  answerQuestion(await contextOf(args), args.operands[0] ?? '', args.operands.slice(1).join(' '))

export const learn: Action = async (args) => addLearning(await contextOf(args), args.operands.join(' '))

// The exit codes that a shell would give.
const CANNOT_RUN = 127
const KILLED = 128

/** A command of one word is a line for the shell, so that pipes and `&&` work when quoted. */
function exitCodeOf(
  [program = '', ...rest]: readonly string[],
  stdout: 'inherit' | NodeJS.WriteStream,
  cwd?: string,
): number {
  const shell = rest.length === 0
  const { status, signal, error } = spawnSync(program, rest, { shell, cwd, stdio: ['inherit', stdout, 'inherit'] })
  if (error) warn(`${program} could not be run: ${messageOf(error)}`)
  return status ?? (signal ? KILLED + constants.signals[signal] : CANNOT_RUN)
}

export const check: Action = async (args) =>
  runSensor(await contextOf(args), { name: args.operands[0] ?? '', command: args.passed }, (command, folder) =>
    exitCodeOf(command, args.flag('json') ? process.stderr : 'inherit', folder),
  )
