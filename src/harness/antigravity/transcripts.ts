import { join } from 'node:path'
import { readJson } from '../../util/files.ts'
import type { Transcripts } from '../harness.ts'
import { fieldsOf } from '../shared/fields.ts'
import { readJsonl } from '../shared/jsonl.ts'
import { startedIn, transcriptAt } from '../shared/places.ts'
import { antigravityHome, transcriptOf } from './names.ts'
import { stepsFormat } from './steps.ts'

export const transcripts: Transcripts = {
  recognises: (head) => /"step_index"\s*:/.test(head),
  read: (path, options) => readJsonl(path, options, stepsFormat(path)),
  /** Only the latest session of each folder is on record. Earlier ones are known from their hooks. */
  async find(folders, env, _since, depth) {
    const isOurs = startedIn(folders, depth)
    const latest = fieldsOf(readJson(join(antigravityHome(env), 'cache/last_conversations.json')))
    return Object.entries(latest).flatMap(
      ([folder, id]) => (isOurs(folder) && typeof id === 'string' && transcriptAt(id, transcriptOf(id, env))) || [],
    )
  },
  searchPath: (env) => join(antigravityHome(env), 'brain'),
}
