import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Env } from '../harness.ts'
import { homeOf } from '../shared/places.ts'

export const AGENT = 'kiro'

export const kiroHome = (env: Env): string => env.KIRO_HOME || join(homeOf(env), '.kiro')
export const sessionsFolder = (env: Env): string => join(kiroHome(env), 'sessions')

export const transcriptOf = (id: string, env: Env): string | undefined =>
  listFolder(sessionsFolder(env))
    .map((name) => join(sessionsFolder(env), name, name === 'cli' ? `${id}.jsonl` : `${id}/messages.jsonl`))
    .find(existsSync)
