import { basename, join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Env, Transcripts } from '../harness.ts'
import { readJsonl } from '../shared/jsonl.ts'
import { peek, peekField } from '../shared/peek.ts'
import { startedIn, transcriptAt } from '../shared/places.ts'
import { codexHome } from './names.ts'
import { rolloutFormat } from './rollout.ts'

const ROLLOUT = /^rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?(.+)\.jsonl$/
const SUBAGENT = /"source"\s*:\s*\{\s*"(subagent|internal)"|"thread_source"\s*:\s*"subagent"/

const sessionsFolder = (env: Env): string => join(codexHome(env), 'sessions')

/** Folders are by year, month and day. */
const rolloutsIn = (folder: string): string[] =>
  listFolder(folder).flatMap((name) =>
    /^\d+$/.test(name) ? rolloutsIn(join(folder, name)) : ROLLOUT.test(name) ? [join(folder, name)] : [],
  )

export const transcripts: Transcripts = {
  recognises: (head) =>
    /"type"\s*:\s*"(session_meta|response_item|event_msg)"/.test(head) && head.includes('"payload"'),
  read: (path, options) => readJsonl(path, options, rolloutFormat(path)),
  async find(folders, env, since = 0, depth = 'below') {
    const isOurs = startedIn(folders, depth)
    return [sessionsFolder(env), join(codexHome(env), 'archived_sessions')]
      .flatMap(rolloutsIn)
      .flatMap((path) => transcriptAt(basename(path).replace(ROLLOUT, '$1'), path) ?? [])
      .filter(({ modifiedAt }) => modifiedAt > since)
      .filter(({ path, size }) => isOurs(peekField(path, size, 'cwd')) && !SUBAGENT.test(peek(path, 4096)))
  },
  searchPath: sessionsFolder,
}
