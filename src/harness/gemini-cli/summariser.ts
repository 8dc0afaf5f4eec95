import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { ModelError } from '../../conversation/completion.ts'
import { parseJson } from '../../util/text.ts'
import type { Env, Summariser } from '../harness.ts'
import { countOf, fieldsOf, isFields } from '../shared/fields.ts'
import { userCache } from '../shared/places.ts'
import { transcripts } from './transcripts.ts'

/** It has no options for these, so they are the settings of the folder that it runs in. */
const ISOLATION = { hooksConfig: { enabled: false }, tools: { core: [] }, skills: { enabled: false } }

/** Always the same, because Gemini CLI registers each folder that it runs in for good. */
const folderOf = (env: Env) => join(userCache(env), 'summariser')

export const summariser: Summariser = {
  smallModel: 'flash-lite',

  command({ system, schema }, model, scratch, env) {
    const systemFile = join(scratch, 'system.md')
    return {
      program: 'gemini',
      args: ['-m', model, '-e', 'none', '--allowed-mcp-server-names', 'none', '-o', 'json', '-p', 'End of the input.'],
      folder: folderOf(env),
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true', GEMINI_SYSTEM_MD: systemFile },
      files: {
        [systemFile]: `${system}\n\nThe schema: ${JSON.stringify(schema)}`,
        [join(folderOf(env), '.gemini', 'settings.json')]: JSON.stringify(ISOLATION),
      },
    }
  },

  completionOf(stdout) {
    const { response, error, stats } = fieldsOf(parseJson(stdout))
    const models = Object.values(fieldsOf(fieldsOf(stats).models)).map((model) => fieldsOf(fieldsOf(model).tokens))
    const sum = (key: string) => models.reduce((total, counts) => total + countOf(counts[key]), 0)
    const tokens = models.length > 0 ? { input: sum('prompt'), output: sum('candidates') + sum('thoughts') } : undefined
    if (isFields(error)) throw new ModelError(`gemini failed: ${error.message}`, tokens)
    return typeof response === 'string' ? { text: response, tokens } : undefined
  },

  /** It cannot be told to keep no session. */
  async tidy(env) {
    for (const { path } of await transcripts.find([folderOf(env)], env)) rmSync(path, { force: true })
  },
}
