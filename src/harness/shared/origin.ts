import { join } from 'node:path'
import { type Env, ORIGINS, type Origin } from '../harness.ts'
import { homeOf } from './places.ts'

/** Undefined for a project's hook whose command has no such option. */
export const originAmong = (words: readonly string[]): Origin | undefined =>
  ORIGINS.find((origin) => words.includes(`--${origin}`))

/**
 * What the global set-up keeps, from the home folder. XDG_DATA_HOME does not move it, because an agent that starts
 * from the desktop lacks the variable, and Codex hides it from MCP servers.
 */
export const GLOBAL_FOLDER = '.local/share/baton'

type GlobalName =
  | 'installed.json' // what `init --global` changed
  | 'folders' // the named folders, one on each line
  | 'bin' // the hooks' launcher
  | 'private' // the sessions that were kept out and began in no repository that has Baton
  | 'clones' // a file for each adopted clone, which holds its path

export const globalPath = (env: Env, ...parts: [] | [GlobalName, ...string[]]): string =>
  join(homeOf(env), GLOBAL_FOLDER, ...parts)

/** How a global hook exits where Baton is off. Its command hides that from every agent but OpenCode's plugin. */
export const OFF_EXIT_CODE = 1
