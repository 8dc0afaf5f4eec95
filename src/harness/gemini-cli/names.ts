import { join } from 'node:path'
import type { Env } from '../harness.ts'
import { homeOf } from '../shared/places.ts'

export const AGENT = 'gemini-cli'

export const geminiHome = (env: Env): string => join(env.GEMINI_CLI_HOME || homeOf(env), '.gemini')
