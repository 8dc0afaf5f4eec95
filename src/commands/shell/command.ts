/** A parsed command line. Options go by their camel-case name, and every value is the text that was typed. */
export interface Arguments {
  operands: string[]
  /** What followed `--`, for a command that passes it on. */
  passed: string[]
  flag(name: string): boolean
  /** Undefined when the option is absent, and '' when its optional value is. */
  text(name: string): string | undefined
  /** Every value of an option that may be repeated. */
  texts(name: string): string[]
  /** A whole number above zero. */
  count(name: string): number | undefined
}

/** What a command has to say. The shell prints `json` under --json and `text` otherwise. */
export interface Report {
  json: unknown
  text: string
  exitCode?: number
  /** Long output goes through the pager on a terminal. */
  page?: boolean
  /** A sentence that says that the listing leaves some out. It ends the text on a terminal, and otherwise goes to stderr. */
  cutShort?: string
}

export type Action = (args: Arguments) => Promise<Report | undefined>

export const GROUPS = ['Set up', 'Remember', 'Recall', 'Share and review', 'Hand over', 'Workflows', 'Connect'] as const

/** The one declaration of a command, from which its parser, help and completions are made. */
export interface Command {
  /** One word, or two for a subcommand. */
  name: string
  alias?: string
  /** In cac's notation: `<required> [optional] [...rest]`. */
  operands?: string
  summary: string
  /** A command with no group is for Baton's own use and is left out of the help. */
  group?: (typeof GROUPS)[number]
  example: string
  /** Descriptions by flag, in cac's notation. Every command also takes --json and --help. */
  options?: Record<string, string>
  /** Words after `--` are for another program, not operands. */
  passesOn?: boolean
  load(): Promise<Action>
}

export const inGroup = (group: Command['group'], commands: readonly Command[]): Command[] =>
  commands.map((command) => ({ ...command, group }))

export const YES = { '-y, --yes': 'Go ahead without asking' }

/**
 * For a command that never asks. It accepts --yes, so that a script can pass that to every
 * command that changes something.
 */
export const NEVER_ASKS = { '-y, --yes': 'Has no effect: this command does not ask' }

export const FILTERS = {
  '--since <when>': 'Only since a date (2026-03-01), an age (3d, 2 weeks), today or yesterday',
  '--author <who>': 'Only from this person: part of a name or address',
  '--agent <agent>': 'Only from this agent',
  '--limit <count>': 'At most this many',
}

export const ITEM_FILTERS = {
  '--section <section>': 'Only this section, such as decisions, dead-ends, next-steps or memory',
  '--branch <branch>': 'Only what was said on this branch',
}
