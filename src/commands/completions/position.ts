import { flagsIn, optionsOf } from '../shell/arguments.ts'
import type { Command } from '../shell/command.ts'

export interface Offer {
  value: string
  description?: string
}

/** What may stand where the cursor is. */
export interface Position {
  /** As much of it as has been typed. */
  prefix: string
  /** Commands or options. */
  offers: Offer[]
  /** The name that the catalogue gives the value, such as `session` for `<session>`. */
  placeholder?: string
}

const placeholdersIn = (spec = '') => [...spec.matchAll(/[<[]([^>\]]+)/g)].map(([, name = '']) => name)

function valueAfter(command: Command, flag: string | undefined): string | undefined {
  const spec = Object.keys(optionsOf(command)).find((each) => flag && flagsIn(each).includes(flag))
  return placeholdersIn(spec)[0]
}

/** The words that can follow these in the name of a command. */
const namesAfter = (commands: readonly Command[], words: readonly string[]): Offer[] =>
  commands.flatMap(({ name, group, summary }) => {
    const parts = name.split(' ')
    const value = parts.pop() ?? ''
    return group && parts.join(' ') === words.join(' ') ? { value, description: summary } : []
  })

function withinCommand(command: Command, before: readonly string[], current: string): Position {
  if (before.includes('--')) return { prefix: current, offers: [] }
  const [, flag, typedValue] = /^(--[^=]+)=(.*)$/s.exec(current) ?? []
  if (typedValue !== undefined) return { prefix: typedValue, offers: [], placeholder: valueAfter(command, flag) }
  if (current.startsWith('-')) {
    const options = Object.entries(optionsOf(command))
    const offers = options.map(([spec, description]) => ({ value: flagsIn(spec).at(-1) ?? '', description }))
    return { prefix: current, offers }
  }
  const given = before.filter((word, at) => !word.startsWith('-') && !valueAfter(command, before[at - 1]))
  const operands = placeholdersIn(command.operands)
  const operand = operands[given.length] ?? operands.find((name) => name.startsWith('...'))
  return { prefix: current, offers: [], placeholder: valueAfter(command, before.at(-1)) ?? operand?.replace('...', '') }
}

/** `words` follow the program's name, and end with the one being typed. */
export function positionOf(commands: readonly Command[], words: readonly string[]): Position {
  const current = words.at(-1) ?? ''
  const before = words.slice(0, -1)
  if (before[0] === 'help') return { prefix: current, offers: namesAfter(commands, before.slice(1)) }
  if (before.length === 0) {
    const offers = current.startsWith('-') ? [{ value: '--help' }, { value: '--version' }] : namesAfter(commands, [])
    return { prefix: current, offers }
  }
  const command =
    commands.find(({ name }) => name === before.slice(0, 2).join(' ')) ??
    commands.find(({ name, alias }) => name === before[0] || alias === before[0])
  if (!command) return { prefix: current, offers: [] }
  const position = withinCommand(command, before.slice(command.name.split(' ').length), current)
  return { ...position, offers: [...namesAfter(commands, before), ...position.offers] }
}
