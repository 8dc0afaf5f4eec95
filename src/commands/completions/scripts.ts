import { UsageError } from '../../util/errors.ts'
import type { Action } from '../shell/command.ts'
import bash from './baton.bash?raw'
import fish from './baton.fish?raw'
import zsh from './baton.zsh?raw'

/** Each script only passes the typed words to `baton complete`, so a saved copy never goes out of date. */
export const SCRIPTS = new Map(Object.entries({ bash, zsh, fish }))

export const completions: Action = async ({ operands: [shell = ''] }) => {
  const script = SCRIPTS.get(shell)
  if (script) return { json: { shell, script }, text: script }
  throw new UsageError(`There are no completions for "${shell}".`, {
    hint: `The shells are: ${[...SCRIPTS.keys()].join(', ')}.`,
  })
}
