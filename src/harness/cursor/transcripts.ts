import { basename, join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Transcripts } from '../harness.ts'
import { readJsonl } from '../shared/jsonl.ts'
import { spellingsOf, transcriptAt } from '../shared/places.ts'
import { cursorFormat } from './messages.ts'
import { projectsFolder, slugOf, transcriptIn, transcriptsFolder } from './names.ts'

/** /x/app-2 and /x/app/2 share a slug and no record names the folder, so a subfolder counts only if it exists. */
const isSlugWithin = (folder: string, slug: string): boolean =>
  slug === slugOf(folder) ||
  (slug.startsWith(`${slugOf(folder)}-`) && listFolder(folder).some((name) => isSlugWithin(join(folder, name), slug)))

export const transcripts: Transcripts = {
  recognises: (head) => /^\s*\{\s*"role"\s*:\s*"(user|assistant)"\s*,\s*"message"\s*:/.test(head),
  read: (path, options) => readJsonl(path, options, cursorFormat(path)),
  async find(given, env, _since, depth) {
    const folders = spellingsOf(given)
    return listFolder(projectsFolder(env))
      .filter((slug) =>
        folders.some((folder) => (depth === 'exact' ? slug === slugOf(folder) : isSlugWithin(folder, slug))),
      )
      .map((slug) => transcriptsFolder(slug, env))
      .flatMap((folder) =>
        [...new Set(listFolder(folder).map((name) => basename(name, '.jsonl')))].flatMap((id) => {
          const path = transcriptIn(folder, id)
          return (path && transcriptAt(id, path)) || []
        }),
      )
  },
  searchPath: projectsFolder,
}
