import { COMMANDS } from '../src/commands/catalog/index.ts'
import { type Command, GROUPS, NEVER_ASKS } from '../src/commands/shell/command.ts'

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

type Option = [flag: string, meaning: string]

const optionTable = (options: readonly Option[]) =>
  table([['Option', ''], ...options.map(([flag, meaning]) => [`\`${cell(flag)}\``, cell(meaning)])])

const isSame = (a: Option) => (b: Option) => a[0] === b[0] && a[1] === b[1]
const hasNoEffect = (option: Option) => Object.entries(NEVER_ASKS).some(isSame(option))

const MIN_USES_TO_SHARE = 3
const everyUse = COMMANDS.flatMap(({ options = {} }) => Object.entries(options)).filter(
  (option) => !hasNoEffect(option),
)

/** An option that means the same in several commands is explained once. */
const SHARED = everyUse.filter(
  (option, at) =>
    everyUse.findIndex(isSame(option)) === at && everyUse.filter(isSame(option)).length >= MIN_USES_TO_SHARE,
)
const isShared = (option: Option) => hasNoEffect(option) || SHARED.some(isSame(option))

function entry({ name, alias, operands, summary, options = {}, example }: Command): string {
  const own = Object.entries(options).filter((option) => !isShared(option))
  const shared = Object.entries(options)
    .filter(isShared)
    .map(([flag]) => `\`${flag.match(/--[\w-]+/)?.[0]}\``)
  const sentences = [summary, alias && `Alias: \`${alias}\``, shared.length > 0 && `Takes ${shared.join(', ')}`]
  return [
    `### \`${[name, operands].filter(Boolean).join(' ')}\``,
    `${sentences.filter(Boolean).join('. ')}.`,
    ...(own.length > 0 ? [optionTable(own)] : []),
    // An example that is only the command's name shows nothing.
    ...(example === `baton ${name}` ? [] : [`\`\`\`sh\n${example}\n\`\`\``]),
  ].join('\n\n')
}

/** The part of docs/reference/commands.md that is made from the catalogue. A test keeps the page equal to it. */
export const commandReference = (): string =>
  [
    ...GROUPS.flatMap((group) => [`## ${group}`, ...COMMANDS.filter((command) => command.group === group).map(entry)]),
    '## Shared options',
    optionTable(SHARED),
    '`--yes` has no effect on a command that does not ask.',
  ].join('\n\n')
