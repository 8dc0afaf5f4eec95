import { join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Transcripts } from '../harness.ts'
import { readDocument } from '../shared/document.ts'
import { peekField } from '../shared/peek.ts'
import { startedIn, transcriptAt } from '../shared/places.ts'
import { exportFromDatabase } from './database.ts'
import { takeExport } from './export.ts'
import { databaseFile, exportsFolder } from './folders.ts'

export const transcripts: Transcripts = {
  recognises: (head) => /"info"\s*:\s*\{/.test(head) && /"(id|sessionID)"\s*:\s*"ses_/.test(head),
  read: (path, options) => readDocument(path, options, takeExport),
  async find(folders, env, since = 0, depth = 'below') {
    const isOurs = startedIn(folders, depth)
    // A query may take a second, which a session start does not have.
    if (since === 0) exportFromDatabase(isOurs, env)
    return listFolder(exportsFolder(env))
      .filter((name) => /^ses_.*\.json$/.test(name))
      .flatMap((name) => transcriptAt(name.slice(0, -'.json'.length), join(exportsFolder(env), name)) ?? [])
      .filter(({ path, size, modifiedAt }) => modifiedAt > since && isOurs(peekField(path, size, 'directory')))
  },
  searchPath: databaseFile,
}
