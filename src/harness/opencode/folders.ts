import { join, resolve } from 'node:path'
import type { Env } from '../harness.ts'
import { homeOf, userCache } from '../shared/places.ts'

export const dataFolder = (env: Env): string => join(env.XDG_DATA_HOME || join(homeOf(env), '.local/share'), 'opencode')

export const databaseFile = (env: Env): string => resolve(dataFolder(env), env.OPENCODE_DB || 'opencode.db')

/** Holds a copy of each session as a file. The plugin writes here too. */
export const exportsFolder = (env: Env): string => join(userCache(env), 'opencode')
