import { COMMANDS } from '../src/commands/catalog/index.ts'
import { type Command, GROUPS } from '../src/commands/shell/command.ts'

const cell = (text: string) => text.replaceAll('|', '\\|')

function entry({ name, alias, operands, summary, options = {}, example }: Command): string {
  const rows = Object.entries(options).map(([flag, meaning]) => `| \`${cell(flag)}\` | ${cell(meaning)} |`)
  return [
    `### \`${[name, operands].filter(Boolean).join(' ')}\``,
    `${summary}.${alias ? ` Alias: \`${alias}\`.` : ''}`,
    ...(rows.length > 0 ? [['| Option | |', '|---|---|', ...rows].join('\n')] : []),
    `\`\`\`sh\n${example}\n\`\`\``,
  ].join('\n\n')
}

/** The part of docs/commands.md that is made from the catalogue. A test keeps the page equal to it. */
export const commandReference = (): string =>
  GROUPS.flatMap((group) => [`## ${group}`, ...COMMANDS.filter((command) => command.group === group).map(entry)]).join(
    '\n\n',
  )
