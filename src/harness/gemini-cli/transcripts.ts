import { dirname, join } from 'node:path'
import { listFolder, readJson } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import type { Depth, Env, Transcript, Transcripts } from '../harness.ts'
import { readDocument } from '../shared/document.ts'
import { fieldsOf, listOf } from '../shared/fields.ts'
import { readJsonl } from '../shared/jsonl.ts'
import { peek, peekField } from '../shared/peek.ts'
import { spellingsOf, startedIn, transcriptAt } from '../shared/places.ts'
import { chatFormat } from './messages.ts'
import { geminiHome } from './names.ts'

const HEAD_BYTES = 4096
/** Older versions kept a session as one document. */
const DOCUMENT = /^\s*\{[^{]*"messages"\s*:\s*\[\s*\{|^\s*\{\s*\n/

const projectsFolder = (env: Env): string => join(geminiHome(env), 'tmp')

/** A transcript names no folder, but a file two levels up does. */
const rootOf = (project: string): string => peek(join(project, '.project_root'), HEAD_BYTES).trim()

export function projectsOf(folders: readonly string[], env: Env, depth?: Depth): string[] {
  const isOurs = startedIn(folders, depth)
  const registered = Object.entries(fieldsOf(fieldsOf(readJson(join(geminiHome(env), 'projects.json'))).projects))
  const names = [
    ...registered.filter(([path]) => isOurs(path)).map(([, name]) => name),
    // Older versions named the folder by the hash of its path.
    ...spellingsOf(folders).map(hashOf),
  ]
  return listFolder(projectsFolder(env))
    .filter((name) => names.includes(name) || isOurs(rootOf(join(projectsFolder(env), name))))
    .map((name) => join(projectsFolder(env), name))
}

function chatsIn(project: string): Transcript[] {
  return listFolder(join(project, 'chats'))
    .filter((name) => /^session-.*\.jsonl?$/.test(name))
    .flatMap((name) => transcriptAt(name, join(project, 'chats', name)) ?? [])
    .flatMap((chat) => {
      const id = peekField(chat.path, chat.size, 'sessionId')
      return id ? [{ ...chat, id }] : []
    })
}

export const transcripts: Transcripts = {
  recognises: (head) =>
    (/"sessionId"\s*:/.test(head) && /"projectHash"\s*:/.test(head)) || /"type"\s*:\s*"gemini"/.test(head),

  read(path, options) {
    const format = chatFormat(path, rootOf(dirname(dirname(path))))
    if (!DOCUMENT.test(peek(path, HEAD_BYTES))) return readJsonl(path, options, format)
    return readDocument(path, options, ({ messages, ...header }, builder) => {
      const parser = format.parser(builder, format.initialState())
      for (const record of [header, ...listOf(messages)]) builder.countRecord(parser.take(fieldsOf(record)))
    })
  },

  async find(folders, env, _since, depth) {
    // A resume leaves two files with one id: a stub or an older document, and the real log, which must sort last.
    const weight = ({ path, size }: Transcript) => (path.endsWith('.jsonl') && size > HEAD_BYTES ? 2 ** 40 : 0) + size
    const chats = projectsOf(folders, env, depth).flatMap(chatsIn)
    return [...new Map(chats.sort((a, b) => weight(a) - weight(b)).map((chat) => [chat.id, chat])).values()]
  },
  searchPath: projectsFolder,
}
