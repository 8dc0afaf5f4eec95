import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { listFolder, writeAtomically } from '../../src/util/files.ts'

export const CLI = resolve('dist/cli.js')

const pause = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)

/** A folder in which programs run with nothing but a HOME and a PATH: one more variable can triple Node's start-up. */
export class Workplace {
  readonly dir: string
  readonly env: NodeJS.ProcessEnv

  constructor(
    readonly top: string,
    name: string,
  ) {
    this.dir = join(top, name)
    const [home, bin] = [join(top, 'home'), join(top, 'bin')]
    this.env = { HOME: home, PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) }
    mkdirSync(this.dir, { recursive: true })
    if (existsSync(bin)) return
    mkdirSync(bin)
    symlinkSync(CLI, join(bin, 'git-baton'))
    writeAtomically(
      join(home, '.gitconfig'),
      '[user]\nname = Alice\nemail = alice@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
    )
  }

  path(...parts: string[]): string {
    return join(this.dir, ...parts)
  }

  run(program: string, args: readonly string[], input: string | Buffer = ''): string {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: this.dir,
      env: this.env,
      input,
      maxBuffer: 2 ** 30,
    })
    if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`)
    return stdout.toString()
  }

  git(...args: string[]): string {
    return this.run('git', args)
  }

  node(args: readonly string[], input?: string): string {
    return this.run(process.execPath, args, input)
  }

  baton(...args: string[]): string {
    return this.node([CLI, ...args])
  }

  /** Waits for the background worker, so that it takes no time from the next measurement. */
  settle(): void {
    const state = this.path('.git', 'baton')
    for (
      let waited = 0;
      listFolder(join(state, 'queue')).length > 0 || existsSync(join(state, 'worker.lock'));
      waited += 20
    ) {
      if (waited > 300_000) throw new Error(`The worker in ${this.dir} did not finish.`)
      pause(20)
    }
  }
}
