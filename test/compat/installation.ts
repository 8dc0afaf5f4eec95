import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { CLI } from '../support/sandbox.ts'
import { RELEASED_DIST } from './build-release.ts'

/** Installs the first release in the sandbox, as npm would. */
export function installRelease(box) {
  const dist = join(box.root, 'installed/dist')
  const bin = join(box.root, 'installed/bin')
  const cli = join(dist, 'cli.js')
  fs.cpSync(RELEASED_DIST, dist, { recursive: true })
  fs.mkdirSync(bin)
  for (const name of ['baton', 'git-baton']) fs.symlinkSync(cli, join(bin, name))
  return {
    /** The same place for someone who runs this installation, by hand and from hooks. */
    usedIn: (place) => place.with({ TEST_CLI: cli, PATH: bin + delimiter + place.env.PATH }),
    /** Replaces its files with today's build. */
    upgrade() {
      fs.renameSync(dist, `${dist}-replaced`)
      fs.cpSync(dirname(CLI), dist, { recursive: true, filter: (path) => path !== join(dirname(CLI), 'cache') })
    },
  }
}
