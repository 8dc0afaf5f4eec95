import { basename, join } from 'node:path'
import { messageOf } from '../../util/errors.ts'
import { listFolder, readTextWithin } from '../../util/files.ts'
import { entriesOf, splitFrontMatter } from '../../util/markdown-entries.ts'
import { addWarning } from '../../util/warnings.ts'
import { parseYaml } from '../../util/yaml.ts'
import { fieldsOf, stringOf } from './fields.ts'

/** The notes that an agent keeps for itself. They are only ever read. */

export interface OwnMemoryEntry {
  /** The file that it is in. */
  path: string
  /** Stays the same when the entry is reworded. An entry in a list has nothing but its words to be known by. */
  key: string
  /** Redacted. */
  text: string
  /** It is about the user, or holds in all their projects, so it is not for a team. */
  isPersonal: boolean
}

export interface OwnMemoryRequest {
  /** The top folders of the clone's worktrees. */
  roots: readonly string[]
  env: NodeJS.ProcessEnv
  redact(text: string): string
}

export type ReadOwnMemory = (request: OwnMemoryRequest) => OwnMemoryEntry[]

/** One bad file costs only its own entries. It is redacted whole, since a secret may span entries. */
export function readNotes(
  path: string,
  { redact }: OwnMemoryRequest,
  parse: (text: string) => Omit<OwnMemoryEntry, 'path'>[],
): OwnMemoryEntry[] {
  try {
    const text = readTextWithin('recordBytes', path, path)
    return text === undefined ? [] : parse(redact(text)).map((entry) => ({ ...entry, path }))
  } catch (error) {
    addWarning(`Skipped ${path}: ${messageOf(error)}`)
    return []
  }
}

const ABOUT_THE_USER = /\b(?:user|personal|preferences?|profile|about me)\b/i
/** A line of an index, which only points to a file that is read anyway. */
const POINTER = /^\W*\[[^\]]*\]\([^)]*\.md\)/

/** Each bullet or paragraph. */
export const listedEntries = (markdown: string, isPersonal = false): Omit<OwnMemoryEntry, 'path'>[] =>
  entriesOf(markdown)
    .filter(({ text }) => !POINTER.test(text))
    .map(({ text, headings }) => ({
      key: text,
      text,
      isPersonal: isPersonal || headings.some((heading) => ABOUT_THE_USER.test(heading.text)),
    }))

/** Models often leave a colon unquoted, so what is not YAML is still searched for its type. */
function typeIn(frontMatter: string, path: string): string | undefined {
  try {
    const fields = fieldsOf(parseYaml(frontMatter, path, 'failsafe').value)
    return stringOf(fieldsOf(fields.metadata).type) ?? stringOf(fields.type)
  } catch {
    return /\btype:\W*(\w+)/i.exec(frontMatter)?.[1]
  }
}

const SHAREABLE_TYPE = /^(?:feedback|project|reference)$/i

/** A file with front matter holds one fact. Only a type that is known to be the project's may be shared. */
function entriesOfFile(path: string, markdown: string): Omit<OwnMemoryEntry, 'path'>[] {
  const name = basename(path)
  const { frontMatter, body } = splitFrontMatter(markdown)
  const isNamedPersonal = ABOUT_THE_USER.test(name.replaceAll('_', ' '))
  if (frontMatter === undefined) return listedEntries(body, isNamedPersonal || /^\W*type:\W*user/im.test(body))
  const text = entriesOf(body.replace(/\[\[([^\]]+)\]\]/g, '$1').replace(/\*\*([\w ]+:)\*\*/g, '$1'))
    .map((entry) => entry.text)
    .join(' ')
  return text ? [{ key: name, text, isPersonal: !SHAREABLE_TYPE.test(typeIn(frontMatter, path)?.trim() ?? '') }] : []
}

/** An index and a file for each topic or fact, as Claude Code and Gemini CLI keep them. */
export const readMemoryFolder = (folder: string, request: OwnMemoryRequest): OwnMemoryEntry[] =>
  listFolder(folder)
    .filter((name) => /^[^.].*\.md$/i.test(name))
    .flatMap((name) => readNotes(join(folder, name), request, (text) => entriesOfFile(join(folder, name), text)))
