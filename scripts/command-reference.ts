import { COMMANDS } from '../src/commands/catalog/index.ts'
import { type Command, GROUPS } from '../src/commands/shell/command.ts'

const cell = (text: string) => text.replaceAll('|', '\\|')

/** Aligned as Biome would, since it also formats the page. */
function table(rows: readonly string[][]): string {
  const widths = [0, 1].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)))
  const ruled = rows.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  )
  return ruled.map((row) => `| ${row.map((text, column) => text.padEnd(widths[column] ?? 0)).join(' | ')} |`).join('\n')
}

function entry({ name, alias, operands, summary, options = {}, example }: Command): string {
  const rows = Object.entries(options).map(([flag, meaning]) => [`\`${cell(flag)}\``, cell(meaning)])
  return [
    `### \`${[name, operands].filter(Boolean).join(' ')}\``,
    `${summary}.${alias ? ` Alias: \`${alias}\`.` : ''}`,
    ...(rows.length > 0 ? [table([['Option', ''], ...rows])] : []),
    `\`\`\`sh\n${example}\n\`\`\``,
  ].join('\n\n')
}

/** The part of docs/reference/commands.md that is made from the catalogue. A test keeps the page equal to it. */
export const commandReference = (): string =>
  GROUPS.flatMap((group) => [`## ${group}`, ...COMMANDS.filter((command) => command.group === group).map(entry)]).join(
    '\n\n',
  )
