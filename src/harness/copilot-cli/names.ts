import { join } from 'node:path'
import type { Env } from '../harness.ts'
import { homeOf } from '../shared/places.ts'

export const AGENT = 'copilot-cli'

export const copilotHome = (env: Env): string => env.COPILOT_HOME || join(homeOf(env), '.copilot')
export const sessionsFolder = (env: Env): string => join(copilotHome(env), 'session-state')
export const eventsFile = (id: string, env: Env): string => join(sessionsFolder(env), id, 'events.jsonl')
