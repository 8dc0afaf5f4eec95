import { join } from 'node:path'
import type { Env } from '../harness.ts'
import { homeOf } from '../shared/places.ts'

export const AGENT = 'codex'

export const codexHome = (env: Env): string => env.CODEX_HOME || join(homeOf(env), '.codex')
