import fs from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { INSTALL_COMMAND } from '../../src/harness/shared/plugin.ts'
import { claudeSession } from '../support/claude-session.ts'
import { commandsIn, fire } from '../support/installed-hooks.ts'
import { Place, sandbox } from '../support/sandbox.ts'

const checkout = new Place(resolve(import.meta.dirname, '../..'), process.env)

/** npm needs the user's own environment to reach their registry, without what `npm run` has added to it. */
const NPM_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))/.test(name)),
)

/** Runs a line as a user would type it, with npm's global folder in the sandbox. Returns all that it printed. */
function shell(box, place, line) {
  const settings = { npm_config_prefix: join(box.root, 'prefix'), npm_config_audit: 'false', npm_config_fund: 'false' }
  return new Place(place.dir, { ...NPM_ENV, ...settings }).must('sh', ['-c', `exec 2>&1; ${line}`])
}

/** The files as they are now, committed to a repository of their own. */
function copyOfSource(box) {
  const source = box.repo('source', { empty: true })
  const files = checkout.git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')
  for (const file of files.filter((name) => name && name !== 'node_modules' && checkout.exists(name))) {
    fs.cpSync(checkout.path(file), source.path(file))
  }
  source.git('add', '-A')
  source.commit('Source')
  return source
}

function withDependencies(source) {
  fs.symlinkSync(checkout.path('node_modules'), source.path('node_modules'))
  return source
}

const README_GIT_COMMAND = checkout.read('README.md').match(/`(npm install -g [^`]*git\+URL[^`]*)`/)[1]

// Given a git URL itself, npm warns of the `prepare` script that builds the package, so those ways are not `quiet`.
const WAYS = {
  "the README's command for a clone": {
    global: true,
    quiet: true,
    install: ({ box, source }) => shell(box, source, INSTALL_COMMAND),
  },
  "the README's command for a git URL": {
    global: true,
    quiet: true,
    install: ({ box, app, url }) => shell(box, app, README_GIT_COMMAND.replace('git+URL', url)),
  },
  'a plain global install of a git URL': {
    global: true,
    install: ({ box, app, url }) => shell(box, app, `npm install -g --allow-git=all ${url}`),
  },
  'a tarball as a dev dependency': {
    quiet: true,
    install({ box, app, source }) {
      shell(box, withDependencies(source), 'npm pack --pack-destination ..')
      return shell(box, app, `npm install --save-dev ../${manifest.name}-${manifest.version}.tgz`)
    },
  },
  'a git URL as a dev dependency': {
    install: ({ box, app, url }) => shell(box, app, `npm install --save-dev --allow-git=all ${url}`),
  },
}

test.each(Object.keys(WAYS))('installed by %s, it remembers a session through its own hooks', async (name) => {
  const way = WAYS[name]
  const box = sandbox()
  for (const program of ['baton', 'git-baton']) fs.rmSync(join(box.bin, program))
  const source = copyOfSource(box)
  const plain = box.repo()
  plain.commit('Add a package', { 'package.json': '{ "private": true }\n', '.gitignore': 'node_modules\n' })

  const printed = way.install({ box, app: plain, source, url: `git+file://${source.dir}` })
  if (way.quiet) expect(printed).not.toMatch(/install.scripts/)
  expect(source.git('status', '--porcelain')).toBe('')
  expect(source.exists('package.json.original')).toBe(false)
  fs.rmSync(source.dir, { recursive: true })

  const programs = way.global ? join(box.root, 'prefix/bin') : plain.path('node_modules/.bin')
  const app = way.global ? plain.with({ PATH: programs + delimiter + plain.env.PATH }) : plain
  app.must(join(programs, 'baton'), ['init'])
  const session = claudeSession(app).prompt('Add a cache, and keep it in SQLite').reply('The cache is in place.')
  await fire(session, commandsIn(app, '.claude/settings.local.json', 'SessionEnd'))
  await app.settle()

  expect(app.stored('sessions')).toHaveLength(1)
  expect(app.git('baton', 'recover')).toContain('SQLite')
  expect(JSON.parse(app.git('baton', 'doctor', '--json')).healthy).toBe(true)
})

test('what would be published is the built program, its manual and its licences, and npm corrects nothing', () => {
  const box = sandbox()
  const source = withDependencies(copyOfSource(box))
  const printed = shell(box, source, 'npm publish --dry-run --offline')
  const files = [...printed.matchAll(/^npm notice [\d.]+ ?\w?B +(\S+)$/gm)].map(([, path]) => path)

  expect(printed).toContain(`+ ${manifest.name}@${manifest.version}`)
  expect(printed).not.toMatch(/auto-corrected/)
  expect(manifest).not.toHaveProperty('private')
  expect(manifest).not.toHaveProperty('dependencies')
  expect(files.filter((path) => !/^(dist|docs)\//.test(path))).toEqual(['LICENSE', 'README.md', 'package.json'])
  expect(files).toEqual(expect.arrayContaining(['dist/cli.js', 'dist/THIRD-PARTY-NOTICES.txt', 'docs/tutorial.md']))
  expect(source.git('status', '--porcelain')).toBe('')
})
