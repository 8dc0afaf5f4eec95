import manifest from '../../../package.json' with { type: 'json' }
import { findRepo } from '../../git/repo.ts'
import { codeOf, explain, UsageError, UserError } from '../../util/errors.ts'
import { onProgress } from '../../util/progress.ts'
import { didYouMean } from '../../util/suggest.ts'
import { plainText } from '../../util/text.ts'
import { takeWarnings } from '../../util/warnings.ts'
import { COMMANDS } from '../catalog/index.ts'
import { parseArguments } from './arguments.ts'
import type { Command } from './command.ts'
import { commandHelp, overview, welcome } from './help.ts'
import { clearProgress, page, print, showProgress, warn } from './terminal.ts'

const named = (name: string) => COMMANDS.find((command) => command.name === name || command.alias === name)

/** Hints for commands that people expect from other tools, and that are not a misspelling of any of Baton's. */
const UNKNOWN_COMMAND_HINTS = new Map([
  ['share', 'To share the memory: baton init --share'],
  ...['push', 'pull', 'fetch'].map((name) => [name, 'To exchange the memory with the remote: baton sync'] as const),
  ['config', 'Settings are in .baton.yaml, or in git config under `baton.`. `baton doctor` checks them.'],
])

/** The command that the words open with, and the words left for it. */
function select(words: readonly string[]): [Command, string[]] {
  const [first = '', second = '-'] = words
  const hasSubcommands = COMMANDS.some(({ name }) => name.startsWith(`${first} `))
  const name = hasSubcommands && !second.startsWith('-') ? `${first} ${second}` : first
  const command = named(name)
  if (command) return [command, words.slice(name.split(' ').length)]
  const names = COMMANDS.filter(({ group }) => group).map((known) => known.name)
  if (name.startsWith('-')) {
    const hint =
      didYouMean(name, ['--help', '--version', '--json']) ?? 'Options go after the command. See: baton --help'
    throw new UsageError(`There is no option ${name}.`, { hint })
  }
  const hint =
    UNKNOWN_COMMAND_HINTS.get(name) ?? didYouMean(name, names) ?? `See: baton ${named(first) ? `${first} ` : ''}--help`
  throw new UsageError(`There is no command "${name}".`, { hint })
}

const isHelp = (word: string | undefined) => word === '--help' || word === '-h'

async function dispatch(words: readonly string[]): Promise<void> {
  const [first, ...others] = words
  if (first === '--version' || first === '-v' || first === 'version') return print(manifest.version)
  if (first === 'help' || isHelp(first)) {
    const topic = others.filter((word) => word !== 'help' && !word.startsWith('-'))
    return page(topic.length > 0 ? commandHelp(select(topic)[0], COMMANDS) : overview(COMMANDS))
  }
  if (first === undefined && !findRepo(process.cwd())) return print(welcome(process.cwd()))

  const [command, rest] = select(first === undefined || first === '--json' ? ['status', ...words] : words)
  const own = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest
  if (own.some(isHelp)) return print(commandHelp(command, COMMANDS))

  const args = parseArguments(command, rest)
  const report = await (await command.load())(args)
  if (!report) return
  const { cutShort } = report
  const isRead = process.stdout.isTTY && !args.flag('json')
  const text = cutShort && isRead && !report.text.includes(cutShort) ? `${report.text}\n\n${cutShort}` : report.text
  if (args.flag('json')) print(JSON.stringify(report.json, null, 2))
  else if (report.page) page(text)
  else print(text)
  if (cutShort && !isRead) warn(cutShort)
  process.exitCode = report.exitCode
}

const SHOWN_WARNINGS = 5

export async function runCommandLine(words: readonly string[]): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    // A reader that has seen enough, such as `head`, is no error.
    stream.on('error', (error) => {
      if (codeOf(error) !== 'EPIPE') throw error
    })
  }
  onProgress(showProgress)
  try {
    await dispatch(words)
  } catch (error) {
    warn(process.env.BATON_DEBUG && error instanceof Error ? String(error.stack) : plainText(explain(error)))
    process.exitCode = error instanceof UserError ? error.exitCode : 1
  }
  clearProgress()
  const warnings = takeWarnings()
  for (const warning of warnings.slice(0, SHOWN_WARNINGS)) warn(`warning: ${warning}`)
  if (warnings.length > SHOWN_WARNINGS) warn(`warning: and ${warnings.length - SHOWN_WARNINGS} more`)
}
