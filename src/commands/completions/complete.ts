import { clip } from '../../util/text.ts'
import { COMMANDS } from '../catalog/index.ts'
import type { Action } from '../shell/command.ts'
import { positionOf } from './position.ts'
import { FILES, valuesFor } from './values.ts'

const DESCRIPTION_LENGTH = 80

/** One offer a line, with a tab before its description. */
export const complete: Action = async ({ passed }) => {
  const { prefix, offers, placeholder } = positionOf(COMMANDS, passed)
  const fitting = [...offers, ...(placeholder ? await valuesFor(placeholder) : [])].filter(
    ({ value }) => value === FILES || value.startsWith(prefix),
  )
  const lines = fitting.map(({ value, description }) =>
    description ? `${value}\t${clip(description, DESCRIPTION_LENGTH)}` : value,
  )
  return { json: fitting, text: lines.join('\n') }
}
