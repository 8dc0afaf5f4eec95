import { spawn, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished, TestRunner } from 'vitest'
import { isLocked } from '../../src/util/lock.ts'

export const CLI = resolve(import.meta.dirname, '../../dist/cli.js')
export const MEMORY = 'refs/baton/memory'

const realGit = spawnSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).stdout.trim()

export async function until(condition, what = 'the condition') {
  for (let waited = 0; waited < 120_000; waited += 25) {
    if (await condition()) return
    await sleep(25)
  }
  throw new Error(`Gave up waiting for ${what}`)
}

/** A folder in which one person runs things, with a HOME of their own and nothing of this machine's environment. */
export class Place {
  constructor(
    public dir,
    public env,
  ) {}

  get home() {
    return this.env.HOME
  }

  /** The build that this person runs. */
  get cli() {
    return this.env.TEST_CLI ?? CLI
  }

  /** The same person in another folder, or with more variables. */
  at(dir, env = {}) {
    return new Place(resolve(this.dir, dir), { ...this.env, ...env })
  }

  with(env) {
    return this.at('.', env)
  }

  path(...parts) {
    return resolve(this.dir, ...parts)
  }

  write(path, content) {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true })
    fs.writeFileSync(this.path(path), content)
    return this.path(path)
  }

  read(path) {
    return fs.readFileSync(this.path(path), 'utf8')
  }

  exists(path) {
    return fs.existsSync(this.path(path))
  }

  /** Returns `{ status, stdout, stderr }` whatever happens. */
  run(program, args, input = '') {
    return spawnSync(program, args, { cwd: this.dir, env: this.env, input, encoding: 'utf8', maxBuffer: 2 ** 28 })
  }

  /** Starts a program. `done` resolves to `{ status, stdout, stderr }`. */
  start(program, args, options = {}) {
    const child = spawn(program, args, { cwd: this.dir, env: this.env, ...options })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) child[name]?.on('data', (data) => (output[name] += data))
    const done = new Promise((finish) => child.on('close', (status) => finish({ status, ...output })))
    return { child, done }
  }

  /** Returns stdout, and throws on failure. */
  must(program, args, input = '') {
    const { status, stdout, stderr } = this.run(program, args, input)
    if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}\n${stdout}${stderr}`)
    return stdout
  }

  git(...args) {
    return this.must('git', args).trimEnd()
  }

  baton(...args) {
    return this.must(process.execPath, [this.cli, ...args])
  }

  tryBaton(...args) {
    return this.run(process.execPath, [this.cli, ...args])
  }

  json(...args) {
    return JSON.parse(this.baton(...args, '--json'))
  }

  hook(agent, event, payload) {
    return this.must(process.execPath, [this.cli, 'hook', agent, event], JSON.stringify(payload))
  }

  /** Writes the files, commits them and returns the commit's id. */
  commit(message, files = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content)
    if (Object.keys(files).length > 0) this.git('add', '--', ...Object.keys(files))
    this.git('commit', '-q', '--allow-empty', '-m', message)
    return this.git('rev-parse', 'HEAD')
  }

  /** The tip of the memory, or undefined. */
  tip() {
    return this.run('git', ['rev-parse', '-q', '--verify', MEMORY]).stdout.trim() || undefined
  }

  /** Paths on the memory branch. */
  stored(folder = '.') {
    return this.tip()
      ? this.git('ls-tree', '-r', '--name-only', '--full-tree', MEMORY, folder).split('\n').filter(Boolean)
      : []
  }

  storedText(path) {
    return this.git('show', `${MEMORY}:${path}`)
  }

  /** Every audit event on the memory branch, by clock. */
  events() {
    return this.stored()
      .filter((path) => path.endsWith('.jsonl'))
      .flatMap((path) => this.storedText(path).split('\n').filter(Boolean))
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.clock - b.clock)
  }

  /** The content of every object in the repository, reachable or not. */
  allObjects() {
    return this.git('cat-file', '--batch-all-objects', '--batch')
  }

  /** Baton's local state folder. */
  state(...parts) {
    return this.path(this.git('rev-parse', '--git-common-dir'), 'baton', ...parts)
  }

  /** Waits until the background worker has emptied the queue and gone. */
  async settle() {
    const state = this.state()
    const queued = () =>
      fs.existsSync(join(state, 'queue')) &&
      fs.readdirSync(join(state, 'queue')).some((name) => !name.startsWith('tmp_'))
    await until(() => !queued() && !isLocked(join(state, 'worker.lock')), 'the worker')
  }
}

/** A scratch folder that is removed after the test, with `baton` and `git-baton` on its PATH. */
export function sandbox() {
  if (process.env.BATON_TEST_SKIP_SANDBOXES) TestRunner.getCurrentTest().context.skip()
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'baton-test-')))
  onTestFinished(() => fs.promises.rm(root, { recursive: true, force: true, maxRetries: 20, retryDelay: 100 }))
  return sandboxIn(root)
}

/** The same in a given folder, for a script. */
export function sandboxIn(root) {
  const bin = join(root, 'bin')
  fs.mkdirSync(bin)
  for (const name of ['baton', 'git-baton']) fs.symlinkSync(CLI, join(bin, name))
  fs.symlinkSync(process.execPath, join(bin, 'node'))
  // BATON_TEST_GIT picks another git, such as one new enough for reftable.
  fs.symlinkSync(process.env.BATON_TEST_GIT ?? realGit, join(bin, 'git'))
  // With Git LFS on the PATH, Baton leaves the usual hook names free. BATON_TEST_LFS runs any test that way.
  if (process.env.BATON_TEST_LFS) fs.symlinkSync(process.env.BATON_TEST_LFS, join(bin, 'git-lfs'))

  /** An empty folder that is no repository. */
  function folder(name, person = 'Alice') {
    const HOME = join(root, `home-${person.toLowerCase()}`)
    const env = { HOME, PATH: [bin, '/usr/bin', '/bin'].join(delimiter), GIT_CONFIG_NOSYSTEM: '1', TZ: 'UTC' }
    const place = new Place(join(root, name), env)
    fs.mkdirSync(place.dir, { recursive: true })
    const identity = `[user]\nname = ${person}\nemail = ${person.toLowerCase()}@example.com\n`
    if (!fs.existsSync(HOME)) place.write(join(HOME, '.gitconfig'), `${identity}[init]\ndefaultBranch = main\n`)
    return place
  }

  return {
    root,
    bin,
    folder,
    /** A repository with one commit, unless `empty`. */
    repo(name = 'app', { person = 'Alice', empty = false, flags = [] } = {}) {
      const place = folder(name, person)
      place.git('init', '-q', ...flags)
      if (!empty) place.commit('Start', { 'README.md': '# App\n' })
      return place
    },
    bare(name = 'origin.git', flags = []) {
      const place = folder(name, 'Forge')
      place.git('init', '-q', '--bare', ...flags)
      return place
    },
    clone(remote, name, { person = 'Bob', flags = [] } = {}) {
      const place = folder(name, person)
      place.git('clone', '-q', ...flags, `file://${remote.dir}`, '.')
      return place
    },
  }
}
