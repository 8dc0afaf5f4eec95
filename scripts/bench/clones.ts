import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Work } from './measure.ts'
import { Workplace } from './workplace.ts'

/** The generated histories and their clones. Each is made once, and a history is never written to. */

export const PAIRS = 21
export const SIZES = [10, 1000, 10_000]
const BALLAST = { sessions: 10_000, megabytes: 400 }

export const at = (sessions: number): string => `, at ${sessions.toLocaleString('en')}`

/** A bare repository with the code and the memory of this many sessions. */
export function historyOf(top: string, sessions: number): string {
  const [path, unfinished] = [join(top, `history-${sessions}.git`), join(top, `history-${sessions}.new`)]
  if (existsSync(path)) return path
  rmSync(unfinished, { recursive: true, force: true })
  const sizes = [sessions, sessions === BALLAST.sessions ? BALLAST.megabytes : 0].map(String)
  execFileSync(process.execPath, [...process.execArgv, resolve('scripts/bench/write-history.ts'), unfinished, ...sizes])
  renameSync(unfinished, path)
  return path
}

/** A new clone, without Baton. Its objects are hard links, so it costs little at any size. */
export function cloneOf(top: string, remote: string, name: string): Workplace {
  const place = emptyWorkplace(top, name)
  place.git('clone', '-q', remote, '.')
  return place
}

export function emptyWorkplace(top: string, name: string): Workplace {
  rmSync(join(top, name), { recursive: true, force: true })
  return new Workplace(top, name)
}

/** Sets Baton up and warms its caches. In a kept clone it points the hooks at this build. */
function setUp(place: Workplace, ...flags: string[]): Workplace {
  place.baton('init', '--agent', 'claude-code', '--yes', ...flags)
  place.baton('sync')
  place.settle()
  place.baton('worker')
  return place
}

/** A new clone with the caches and the notes of one that is kept for that, since building them is most of a set-up. */
export function warmCloneOf(top: string, sessions: number, remote: string, name: string): Workplace {
  const seed = new Workplace(top, `seed-${sessions}`)
  if (!existsSync(seed.path('.git'))) cloneOf(top, historyOf(top, sessions), `seed-${sessions}`)
  setUp(seed)
  const place = cloneOf(top, remote, name)
  place.git('fetch', '-q', seed.dir, 'refs/notes/baton:refs/notes/baton')
  const cache = ['.git', 'baton', 'cache']
  cpSync(seed.path(...cache), place.path(...cache), { recursive: true })
  return place
}

const opened = new Map<string, Workplace>()

/** A clone that is set up and shares, by default with a remote of its own. */
export function repositoryOf(top: string, sessions: number, purpose = 'app', remote?: string): Workplace {
  const name = `${purpose}-${sessions}`
  const known = opened.get(name)
  if (known) return known
  const place = new Workplace(top, name)
  if (!existsSync(place.path('.git'))) {
    if (!remote) emptyWorkplace(top, `${name}.git`).git('clone', '-q', '--bare', historyOf(top, sessions), '.')
    warmCloneOf(top, sessions, remote ?? `${place.dir}.git`, name)
  }
  opened.set(name, place)
  return setUp(place, '--share')
}

export function bareNode(place: Workplace): Work {
  const empty = join(place.top, 'empty.js')
  writeFileSync(empty, '')
  return { run: () => place.node([empty]) }
}
