import { basename, dirname, join } from 'node:path'
import { listFolder, readJson } from '../../util/files.ts'
import type { Transcripts } from '../harness.ts'
import { fieldsOf, listOf, stringOf } from '../shared/fields.ts'
import { readJsonl } from '../shared/jsonl.ts'
import { startedIn, transcriptAt } from '../shared/places.ts'
import { sessionsFolder } from './names.ts'
import { kiroFormat } from './records.ts'

/** A transcript names neither its session nor its folder. A file beside it does. */
function detailsOf(path: string) {
  const hasOwnFolder = basename(path) === 'messages.jsonl'
  const beside = fieldsOf(
    readJson(hasOwnFolder ? join(dirname(path), 'session.json') : path.replace(/\.jsonl$/, '.json')),
  )
  const chosen =
    beside.modelId ?? fieldsOf(fieldsOf(fieldsOf(beside.session_state).rts_model_state).model_info).model_id
  return {
    model: chosen === 'auto' ? undefined : stringOf(chosen),
    id: hasOwnFolder ? basename(dirname(path)) : basename(path, '.jsonl'),
    cwd: stringOf(beside.cwd ?? listOf(beside.workspacePaths)[0]),
    title: stringOf(beside.title),
    isSubagent: Boolean(beside.parent_session_id),
  }
}

export const transcripts: Transcripts = {
  recognises: (head) =>
    /"kind"\s*:\s*"(Prompt|AssistantMessage)"/.test(head) ||
    (/"payload"\s*:\s*\{/.test(head) && /"type"\s*:\s*"(user|assistant|session_start|turn_start)"/.test(head)),
  read: (path, options) => readJsonl(path, options, kiroFormat(path, detailsOf(path))),
  async find(folders, env, _since, depth) {
    const isOurs = startedIn(folders, depth)
    return listFolder(sessionsFolder(env))
      .map((name) => join(sessionsFolder(env), name))
      .flatMap((folder) => listFolder(folder).map((name) => join(folder, name)))
      .map((path) => (path.endsWith('.jsonl') ? path : join(path, 'messages.jsonl')))
      .flatMap((path) => {
        const { id, cwd, isSubagent } = detailsOf(path)
        return (isOurs(cwd) && !isSubagent && transcriptAt(id, path)) || []
      })
  },
  searchPath: sessionsFolder,
}
