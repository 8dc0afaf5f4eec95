import { join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Transcript, Transcripts } from '../harness.ts'
import { readJsonl } from '../shared/jsonl.ts'
import { peekField } from '../shared/peek.ts'
import { spellingsOf, startedIn } from '../shared/places.ts'
import { isProjectOf, projectName, projectsFolder, transcriptsIn } from './folders.ts'
import { claudeFormat } from './records.ts'
import { openSessions } from './running.ts'

/** When this many of a project's newest sessions are ours, the older ones are not opened to check. */
const SESSIONS_CHECKED = 100

const OWN_KEY = /"(parentUuid|leafUuid|isSidechain)"\s*:/
const OWN_TYPE = /"type"\s*:\s*"(file-history-snapshot|queue-operation|api-request[\w-]*|ai-title|permission-mode)"/
const SPEAKER = /"type"\s*:\s*"(user|assistant)"/
const MESSAGE = /"message"\s*:\s*\{\s*"(role|content|id|model)"/

/** Folder names are lossy (/x/app-2 and /x/app/2 share one), so the records say where a session started. */
function sessionsIn(projects: string, name: string, folders: readonly string[], since: number): Transcript[] {
  const isOurFolder = startedIn(folders)
  const isNamedForOurs = folders.some((folder) => isProjectOf(name, folder))
  function isOurs({ path, size }: Transcript): boolean {
    const cwd = peekField(path, size, 'cwd')
    if (isOurFolder(cwd)) return true
    // A session that was moved here, with its project or from another machine, still names its old folder.
    return isNamedForOurs && !(cwd && isProjectOf(name, cwd))
  }
  const all = transcriptsIn(join(projects, name)).filter(({ modifiedAt }) => modifiedAt > since)
  const newest = all.slice(0, SESSIONS_CHECKED).filter(isOurs)
  const older = all.slice(SESSIONS_CHECKED)
  return [...newest, ...(newest.length === SESSIONS_CHECKED ? older : older.filter(isOurs))]
}

export const transcripts: Transcripts = {
  recognises: (head) => OWN_KEY.test(head) || OWN_TYPE.test(head) || (SPEAKER.test(head) && MESSAGE.test(head)),
  read: (path, options) => readJsonl(path, options, claudeFormat(path)),
  async find(given, env, since = 0, depth = 'below') {
    const folders = spellingsOf(given)
    const projects = projectsFolder(env)
    return listFolder(projects)
      .filter((name) => folders.some((folder) => `${name}-`.startsWith(`${projectName(folder)}-`)))
      .filter((name) => depth === 'below' || folders.some((folder) => isProjectOf(name, folder)))
      .flatMap((name) => sessionsIn(projects, name, folders, since))
  },
  searchPath: projectsFolder,
  openSessions,
}
