import manifest from '../../../package.json' with { type: 'json' }
import type { Installable } from '../harness.ts'

/** What the plugins in Baton's own repository have in common. `plugins/` is generated from the `plugin` scope. */

export const PLUGIN = { name: 'baton', version: manifest.version, description: manifest.description }

const INSTALL_COMMAND = 'npm install -g --install-links .'

/** Plain words, which a shell can echo with no quotes. */
export const PROGRAM_MISSING = `The Baton plugin needs its program, and git-baton is not on the PATH. In your clone of Baton, run: ${INSTALL_COMMAND}`

export const pluginFolder = (agent: string): string => `plugins/${agent}`

export const jsonFile = (path: string, purpose: string, value: unknown): Installable => ({
  kind: 'file',
  path,
  purpose,
  content: `${JSON.stringify(value, undefined, 2)}\n`,
})

const NOTICE_FILE = 'hooks/program-missing.json'

/** A message for the user has to be JSON, whose quotes no command for PowerShell can hold. So it is a file. */
export const noticeFile = (agent: string): Installable =>
  jsonFile(`${pluginFolder(agent)}/${NOTICE_FILE}`, 'notice', { systemMessage: PROGRAM_MISSING })

export const PRINT_NOTICE_FILE = `cat "$CLAUDE_PLUGIN_ROOT/${NOTICE_FILE}"`

/** Whether one of these ids, such as `baton@baton`, is Baton's plugin from any marketplace. */
export const namesPlugin = (ids: readonly string[]): boolean => ids.some((id) => id.startsWith(`${PLUGIN.name}@`))
