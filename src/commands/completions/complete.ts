import { clip } from '../../util/text.ts'
import type { Action, Command } from '../shell/command.ts'
import { positionOf } from './position.ts'
import { FILES, valuesFor } from './values.ts'

const DESCRIPTION_LENGTH = 80

/** One offer a line, with a tab before its description. */
export const complete =
  (commands: Command[]): Action =>
  async ({ passed }) => {
    const { prefix, offers, placeholder } = positionOf(commands, passed)
    const fitting = [...offers, ...(placeholder ? await valuesFor(placeholder) : [])].filter(
      ({ value }) => value === FILES || value.startsWith(prefix),
    )
    const lines = fitting.map(({ value, description }) =>
      description ? `${value}\t${clip(description, DESCRIPTION_LENGTH)}` : value,
    )
    return { json: fitting, text: lines.join('\n') }
  }
