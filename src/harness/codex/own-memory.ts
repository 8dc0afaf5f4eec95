import { join } from 'node:path'
import { entriesOf } from '../../util/markdown-entries.ts'
import { type ReadOwnMemory, readNotes } from '../shared/own-memory.ts'
import { homeOf, startedIn } from '../shared/places.ts'
import { codexHome } from './names.ts'

const GROUP_START = /^(?=#[ \t]+Task Group\b)/im
/** A model writes this line, and joins several folders as it likes. */
const APPLIES_TO = /^\W*applies_to:(.*?)(?:;\s*reuse_rule.*)?$/im
const BETWEEN_FOLDERS = /cwd=|[,;]| (?:and|or|plus) /
/** The other subsections list a task's transcripts and keywords. */
const LASTING = /preferences|knowledge|failures/i

/** One file serves all projects, in groups that each name their folders. */
export const readOwnMemory: ReadOwnMemory = (request) => {
  const { roots, env } = request
  const isOurs = startedIn(roots)
  const foldersOf = (group: string) =>
    (APPLIES_TO.exec(group)?.[1] ?? '')
      .split(BETWEEN_FOLDERS)
      .map((folder) => folder.replace(/^[\s`"']+|[\s`"']+$/g, '').replace(/^~(?=[/\\])/, () => homeOf(env)))
      .filter((folder) => /^(?:[/\\]|[a-z]:)/i.test(folder))
  return readNotes(join(codexHome(env), 'memories', 'MEMORY.md'), request, (markdown) =>
    markdown
      .split(GROUP_START)
      .filter((group) => foldersOf(group).some(isOurs))
      .flatMap(entriesOf)
      .flatMap(({ headings, text: cited }) => {
        const heading = headings.findLast(({ level }) => level > 1)?.text ?? ''
        const text = cited.replace(/\s*\[Task \d+\]/g, '')
        return LASTING.test(heading) ? { key: text, text, isPersonal: /preferences/i.test(heading) } : []
      }),
  )
}
