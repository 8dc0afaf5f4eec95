import type { Entry, Turn } from '../../conversation/turn.ts'
import { clip, oneLine } from '../../util/text.ts'
import { editedFiles } from '../paths.ts'
import type { Clean } from './clean.ts'
import { type Statement, statement } from './statement.ts'

const MAX_FILE_LIST = 160
const MAX_FAILING = 3

/** These fail by finding nothing, or their failure says nothing of the project. */
const LOOKS_AROUND =
  /^(?:cd|ls|cat|head|tail|grep|rg|find|which|test|\[|diff|echo|sed|awk|wc|stat|jq|rm|mv|cp|mkdir|sleep|kill|pkill|for|if|export|gh|git (?!push|merge|rebase|pull))(?:\s|$|(?<= ))/

/** The programs that a command line runs, each with its arguments but without its pipes and redirections. */
const stepsOf = (command: string) =>
  (command.split('\n')[0] ?? '')
    .split(/&&|;/)
    .map((step) =>
      step
        .replace(/ ?(?:\d?>|\|).*/, '')
        .replace(/^\s*(?:\w+=\S* )*/, '')
        .trim(),
    )
    .filter((step) => step !== '' && !LOOKS_AROUND.test(step))

/** The program and its subcommand, so that a pass of the whole suite clears a failure of one test. */
const familyOf = (step: string) => /^\S+(?: (?:run|exec|-m))?(?: [a-z][\w-]*(?=[ :]|$))?/.exec(step)?.[0] ?? step

export function failingCommands(turns: readonly Turn[], clean: Clean): Statement[] {
  const failing = new Map<string, { steps: string[]; turn: number }>()
  for (const { number: turn, entries } of turns) {
    for (const entry of entries) {
      if (entry.kind !== 'command' || (!entry.failed && failing.size === 0)) continue
      const steps = stepsOf(entry.command.slice(0, 500))
      const line = steps.join(' && ')
      failing.delete(line)
      if (entry.failed && line) failing.set(line, { steps, turn })
      // A narrower run that passes says nothing of the wider one that failed.
      const clears = (failed: string) =>
        steps.some(
          (step) =>
            familyOf(step) === familyOf(failed) &&
            !(step.startsWith(`${failed} `) && /^[^-]/.test(step.slice(failed.length + 1))),
        )
      for (const [key, failure] of entry.failed ? [] : failing) if (failure.steps.some(clears)) failing.delete(key)
      if (failing.size > MAX_FAILING) failing.delete(failing.keys().next().value ?? '')
    }
  }
  return [...failing].map(([line, { turn }]) =>
    statement('Context', `Failed when last run: \`${clip(oneLine(clean(line)), 160)}\``, 1, { turn, speaker: 'agent' }),
  )
}

function linesOf(label: string, files: readonly string[], turn: number): Statement[] {
  const lines: string[][] = []
  for (const file of files) {
    const line = lines.at(-1)
    if (line && line.join(', ').length + file.length < MAX_FILE_LIST) line.push(file)
    else lines.push([file])
  }
  return lines.map((line) => statement('Context', `${label}: ${line.join(', ')}`, 1, { turn, speaker: 'agent' }))
}

/** The edited files, the latest first, in lines short enough to be dropped one by one. */
export function fileLists(turns: readonly Turn[], roots: readonly string[]): Statement[] {
  const turn = turns.findLast(({ entries }) => entries.some(({ kind }) => kind === 'edit'))?.number ?? 1
  const newestFirst = turns.flatMap(({ entries }) => entries).reverse()
  const filesIn = (entries: Entry[]) => editedFiles([{ number: turn, entries }], roots)
  const lastCommit = newestFirst.findIndex(({ kind }) => kind === 'commit')
  const uncommitted = lastCommit < 0 ? [] : filesIn(newestFirst.slice(0, lastCommit))
  const listed = new Set(uncommitted)
  const others = filesIn(newestFirst).filter((file) => !listed.has(file))
  return [...linesOf('Edited, not committed in this session', uncommitted, turn), ...linesOf('Edited', others, turn)]
}
