import { join } from 'node:path'
import type { Env } from '../harness.ts'
import { homeOf } from '../shared/places.ts'

export const AGENT = 'antigravity'

export const antigravityHome = (env: Env): string => join(homeOf(env), '.gemini/antigravity-cli')
export const transcriptOf = (id: string, env: Env): string =>
  join(antigravityHome(env), 'brain', id, '.system_generated/logs/transcript_full.jsonl')
