import { isAbsolute, join } from 'node:path'
import { listFolder, readJson } from '../../util/files.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { type OwnMemoryRequest, type ReadOwnMemory, readMemoryFolder } from '../shared/own-memory.ts'
import { homeOf, spellingsOf } from '../shared/places.ts'
import { configFolder, isProjectOf, projectsFolder } from './folders.ts'

/** The committed settings are passed over, or a teammate could point Baton at any folder of this machine. */
function movedFolder({ roots, env }: OwnMemoryRequest): { path: string; servesAllProjects: boolean } | undefined {
  const userSettings = join(configFolder(env), 'settings.json')
  for (const settings of [...roots.map((root) => join(root, '.claude/settings.local.json')), userSettings]) {
    const path = stringOf(fieldsOf(readJson(settings)).autoMemoryDirectory)?.replace(/^~(?=[/\\])/, () => homeOf(env))
    if (path && isAbsolute(path)) return { path, servesAllProjects: settings === userSettings }
  }
  return undefined
}

export const readOwnMemory: ReadOwnMemory = (request) => {
  const moved = movedFolder(request)
  if (moved) {
    const entries = readMemoryFolder(moved.path, request)
    return entries.map((entry) => ({ ...entry, isPersonal: entry.isPersonal || moved.servesAllProjects }))
  }
  const projects = projectsFolder(request.env)
  const roots = spellingsOf(request.roots)
  return listFolder(projects)
    .filter((name) => roots.some((root) => isProjectOf(name, root)))
    .flatMap((name) => readMemoryFolder(join(projects, name, 'memory'), request))
}
