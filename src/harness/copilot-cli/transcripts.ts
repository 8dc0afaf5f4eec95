import { dirname, join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Transcript, Transcripts } from '../harness.ts'
import { readJsonl } from '../shared/jsonl.ts'
import { peek, peekField } from '../shared/peek.ts'
import { startedIn, transcriptAt } from '../shared/places.ts'
import { eventsFormat } from './events.ts'
import { eventsFile, sessionsFolder } from './names.ts'

const folderOf = ({ path, size }: Transcript): string | undefined =>
  peekField(path, size, 'cwd') ?? /^cwd: (.+)$/m.exec(peek(join(dirname(path), 'workspace.yaml'), 4096))?.[1]

export const transcripts: Transcripts = {
  recognises: (head) => /"type"\s*:\s*"(session\.start|(user|assistant)\.message)"/.test(head),
  read: (path, options) => readJsonl(path, options, eventsFormat),
  async find(folders, env, since = 0, depth = 'below') {
    const isOurs = startedIn(folders, depth)
    return listFolder(sessionsFolder(env))
      .flatMap((id) => transcriptAt(id, eventsFile(id, env)) ?? [])
      .filter((transcript) => transcript.modifiedAt > since && isOurs(folderOf(transcript)))
  },
  searchPath: sessionsFolder,
}
