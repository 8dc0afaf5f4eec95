import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { devNull } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { projectName } from '../../src/harness/claude-code/folders.ts'
import { listFolder, writeAtomically } from '../../src/util/files.ts'

export const CLI = resolve('dist/cli.js')
export const NO_HOOKS = ['-c', `core.hooksPath=${devNull}`]

// On Linux, maxRSS starts at the parent's.
const PRINT_PEAK_KIB = `if (require('worker_threads').isMainThread) process.on('exit', () => console.log('\\n' + (process.platform === 'linux'
  ? /VmHWM:\\s*(\\d+)/.exec(require('fs').readFileSync('/proc/self/status', 'utf8'))[1]
  : process.resourceUsage().maxRSS)))`

/** As the first process of a namespace, this shell inherits the detached worker, waits for it and so learns its time. */
const PRINT_TIMES = `"$@" >&2 || exit
exec 9<> <(:)
while set -- /proc/[0-9]*; [ $# -gt 1 ]; do read -t 0.02 -u 9; done
times`

const bytesOf = (folder: string, names: readonly string[]) =>
  names.map((name) => statSync(join(folder, name))).reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0)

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
    const [home, bin] = [join(top, 'home'), join(top, 'bin', projectName(CLI))]
    this.env = { HOME: home, PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) }
    mkdirSync(this.dir, { recursive: true })
    if (existsSync(bin)) return
    mkdirSync(bin, { recursive: true })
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

  peakMemoryMb(words: readonly string[], input?: string): number {
    const probe = join(this.top, 'probe.cjs')
    writeAtomically(probe, PRINT_PEAK_KIB)
    const printed = this.node(['--require', probe, CLI, ...words], input)
    return (Number(printed.trim().split('\n').at(-1)) * 1024) / 1e6
  }

  /** The processor time of a command and of all that it starts. It needs Linux. */
  cpuMs(command: readonly string[], input?: string): number {
    const namespace = ['--map-root-user', '--pid', '--fork', '--mount-proc']
    const [, ofChildren = ''] = this.run(
      'unshare',
      [...namespace, 'bash', '-c', PRINT_TIMES, '', ...command],
      input,
    ).split('\n')
    const times = [...ofChildren.matchAll(/(\d+)m([\d.]+)s/g)]
    return times.reduce((sum, [, minutes, seconds]) => sum + Number(minutes) * 60_000 + Number(seconds) * 1000, 0)
  }

  /** The size of the packs, without their indexes. */
  packedBytes(): number {
    const folder = resolve(this.dir, this.git('rev-parse', '--git-path', 'objects/pack').trim())
    return bytesOf(
      folder,
      listFolder(folder).filter((name) => name.endsWith('.pack')),
    )
  }

  stateBytes(): number {
    const state = this.path('.git', 'baton')
    return bytesOf(state, readdirSync(state, { recursive: true, encoding: 'utf8' }))
  }

  /** Leaves the clone as if Baton had never run in it. */
  dropBaton(): void {
    rmSync(this.path('.git', 'baton'), { recursive: true, force: true })
    for (const ref of ['refs/baton/memory', 'refs/notes/baton']) this.git(...NO_HOOKS, 'update-ref', '-d', ref)
  }

  private get transcripts(): string {
    return join(this.top, 'home', '.claude', 'projects', projectName(this.dir))
  }

  /** Where Claude Code would keep a session that ran here. */
  transcriptPath(id: string): string {
    mkdirSync(this.transcripts, { recursive: true })
    return join(this.transcripts, `${id}.jsonl`)
  }

  dropTranscripts(): void {
    rmSync(this.transcripts, { recursive: true, force: true })
  }

  /** Waits for the background worker, so that it takes no time from the next measurement. */
  settle(): void {
    const state = this.path('.git', 'baton')
    for (
      let waited = 0;
      listFolder(join(state, 'queue')).length > 0 || existsSync(join(state, 'worker.lock'));
      waited += 20
    ) {
      if (waited > 1_800_000) throw new Error(`The worker in ${this.dir} did not finish.`)
      pause(20)
    }
  }
}
