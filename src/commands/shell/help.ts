import { optionsOf } from './arguments.ts'
import { type Command, GROUPS } from './command.ts'
import { columns, paint } from './terminal.ts'

const indented = (rows: string[][]) => columns(rows).replace(/^/gm, '  ')
const listing = (commands: readonly Command[]) => indented(commands.map(({ name, summary }) => [name, summary]))

const WHAT_IT_IS = 'Baton is a git-native memory for coding agents.'

/** What `baton` alone says where it has no repository to report on. */
export const welcome = (folder: string): string =>
  [
    WHAT_IT_IS,
    `${folder} is not in a git repository.`,
    'Go to your project, or run `git init`, and then `baton init`. `baton --help` lists the commands.',
  ].join('\n\n')

export function overview(commands: readonly Command[]): string {
  return [
    WHAT_IT_IS,
    'Usage: baton <command> [options]',
    ...GROUPS.map((group) => `${paint('bold', group)}\n${listing(commands.filter((one) => one.group === group))}`),
    'Start with `baton init`. For options and an example: baton <command> --help',
  ].join('\n\n')
}

export function commandHelp(command: Command, commands: readonly Command[]): string {
  const subcommands = commands.filter(({ name }) => name.startsWith(`${command.name} `))
  const usage = ['baton', command.name, command.operands, '[options]', command.passesOn && '-- ...']
  return [
    `${command.summary}.`,
    `Usage: ${usage.filter(Boolean).join(' ')}${command.alias ? `\nAlias: baton ${command.alias}` : ''}`,
    ...(subcommands.length > 0 ? [`${paint('bold', 'Commands')}\n${listing(subcommands)}`] : []),
    `${paint('bold', 'Options')}\n${indented(Object.entries(optionsOf(command)))}`,
    `${paint('bold', 'Example')}\n  ${command.example}`,
  ].join('\n\n')
}
