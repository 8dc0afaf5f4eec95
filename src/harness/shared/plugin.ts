import manifest from '../../../package.json' with { type: 'json' }
import type { Installable } from '../harness.ts'
import { commonOutput, contextWithNotice } from './protocol.ts'

/** What the plugins in Baton's own repository have in common. `plugins/` is generated from the `plugin` scope. */

export const PLUGIN = { name: 'baton', version: manifest.version, description: manifest.description }

export const INSTALL_COMMAND = 'npm run install:global'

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

/**
 * What the start hook prints when the program is missing. It is a file because no command for PowerShell can hold the
 * quotes of JSON. The model is told too, since a headless run may not show a hook's message.
 */
export function noticeFile(agent: string): Installable {
  const output = commonOutput('SessionStart', {
    notice: PROGRAM_MISSING,
    context: contextWithNotice({ notice: PROGRAM_MISSING }),
  })
  return jsonFile(`${pluginFolder(agent)}/${NOTICE_FILE}`, 'notice', JSON.parse(output))
}

export const PRINT_NOTICE_FILE = `cat "$CLAUDE_PLUGIN_ROOT/${NOTICE_FILE}"`

/** Whether one of these ids, such as `baton@baton`, is Baton's plugin from any marketplace. */
export const namesPlugin = (ids: readonly string[]): boolean => ids.some((id) => id.startsWith(`${PLUGIN.name}@`))
