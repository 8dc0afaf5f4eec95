import { cac } from 'cac'
import { messageOf, UsageError } from '../../util/errors.ts'
import { didYouMean } from '../../util/suggest.ts'
import type { Arguments, Command } from './command.ts'

export const optionsOf = (command: Command): Record<string, string> => ({
  ...command.options,
  '--json': 'Print JSON',
  '-h, --help': 'Show this help',
})

/** The flags in an option's declaration: `-y, --yes` has two. */
export const flagsIn = (spec: string): string[] => spec.split(/,? /).filter((word) => word.startsWith('-'))

const flagsOf = (command: Command): string[] => Object.keys(optionsOf(command)).flatMap(flagsIn)

// cac turns "3.10" into 3.1 and "007" into 7. No real argument holds a NUL, so one in front keeps a value text.
const SHIELD = '\0'
const FLAG = /^(--?[a-z][\w-]*)(?:=(.*))?$/is
const unshield = (value: unknown) => (typeof value === 'string' ? value.replace(SHIELD, '') : '')

function shield(word: string, command: Command): string {
  const [, flag, value] = FLAG.exec(word) ?? []
  if (!flag) return SHIELD + word
  if (!flagsOf(command).includes(flag)) {
    const hint = didYouMean(flag, flagsOf(command)) ?? `See: baton ${command.name} --help`
    throw new UsageError(`${command.name} has no option ${flag}.`, { hint })
  }
  // cac knows a switch only by its camel-case name, and would take the next word as its value.
  const known = flag.replace(/(?<=[a-z])-([a-z])/g, (_, letter: string) => letter.toUpperCase())
  return value === undefined ? known : `${known}=${SHIELD}${value}`
}

export function parseArguments(command: Command, words: readonly string[]): Arguments {
  const split = words.includes('--') ? words.indexOf('--') : words.length
  const rest = words.slice(split + 1)
  const own = words.slice(0, split).map((word) => shield(word, command))
  if (!command.passesOn) own.push(...rest.map((word) => SHIELD + word))

  const parser = cac('baton')
  const declared = parser.command(command.operands ?? '').action(() => {})
  for (const [spec, description] of Object.entries(optionsOf(command))) declared.option(spec, description)
  try {
    parser.parse(['', '', ...own])
  } catch (error) {
    const cause = messageOf(error)
      .replaceAll(SHIELD, '')
      .replace(/^missing required args.*/, `needs ${command.operands?.match(/<.+>/)}`)
      .replace(/^option `(\S+).* value is missing/, 'needs a value for $1')
      .replace(/^Unused args:/, 'does not take')
    throw new UsageError(`${command.name} ${cause}.`, { hint: `For example: ${command.example}` })
  }

  const texts = (name: string) => [parser.options[name] ?? []].flat().map(unshield)
  return {
    operands: parser.args.map(unshield),
    passed: command.passesOn ? rest : [],
    flag: (name) => parser.options[name] !== undefined,
    text: (name) => texts(name).at(-1),
    texts,
    count(name) {
      const typed = texts(name).at(-1)
      if (typed === undefined) return undefined
      if (!/^0*[1-9]\d*$/.test(typed))
        throw new UsageError(`--${name} takes a whole number above zero, not "${typed}".`)
      return Number(typed)
    },
  }
}
