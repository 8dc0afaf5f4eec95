import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Env } from '../harness.ts'
import { homeOf } from '../shared/places.ts'

export const AGENT = 'cursor'

export const cursorHome = (env: Env): string => join(homeOf(env), '.cursor')
export const projectsFolder = (env: Env): string => join(cursorHome(env), 'projects')
/** `/x/app` is `x-app`, and `C:\x\app` is `c-x-app`. */
export const slugOf = (path: string): string =>
  path
    .replace(/^\//, '')
    .replace(/^([a-z]):/i, (_, drive: string) => drive.toLowerCase())
    .replace(/[^a-zA-Z0-9]/g, '-')
export const transcriptsFolder = (slug: string, env: Env): string =>
  join(projectsFolder(env), slug, 'agent-transcripts')

/** The CLI and the editor lay their files out differently. */
export const transcriptIn = (folder: string, id: string): string | undefined =>
  [join(folder, id, `${id}.jsonl`), join(folder, `${id}.jsonl`)].find(existsSync)
