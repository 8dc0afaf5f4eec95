import fs from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { Place, sandbox } from '../support/sandbox.ts'

const checkout = new Place(resolve(import.meta.dirname, '../..'), process.env)

/** npm needs the user's own environment to reach their registry, without what `npm run` has added to it. */
const NPM_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))/.test(name)),
)
const npm = (place, ...args) => new Place(place.dir, NPM_ENV).must('npm', [...args, '--no-audit', '--no-fund'])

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

const SPECS = {
  tarball(source) {
    fs.symlinkSync(checkout.path('node_modules'), source.path('node_modules'))
    return source.path(npm(source, 'pack', '--silent').trim().split('\n').at(-1))
  },
  'git URL': (source) => `git+file://${source.dir}`,
}

/** Each returns the folder that has the programs. */
const INSTALLS = {
  locally(app, spec) {
    app.commit('Add a package', { 'package.json': '{ "private": true }\n', '.gitignore': 'node_modules\n' })
    npm(app, 'install', '--save-dev', spec)
    return app.path('node_modules/.bin')
  },
  globally(app, spec) {
    // Without --install-links, npm links to its own clone of a git URL and then deletes that.
    npm(app, 'install', '--global', '--prefix', app.path('../prefix'), '--install-links', spec)
    return app.path('../prefix/bin')
  },
}

const CASES = Object.keys(SPECS).flatMap((from) => Object.keys(INSTALLS).map((how) => [how, from]))

test.each(CASES)('installed %s from a %s, it remembers a session through its own hooks', async (how, from) => {
  const box = sandbox()
  for (const name of ['baton', 'git-baton']) fs.rmSync(join(box.bin, name))
  const source = copyOfSource(box)
  const plain = box.repo()
  const programs = INSTALLS[how](plain, SPECS[from](source))
  fs.rmSync(source.dir, { recursive: true })
  const app = how === 'globally' ? plain.with({ PATH: programs + delimiter + plain.env.PATH }) : plain

  app.must(join(programs, 'baton'), ['init'])
  const session = claudeSession(app).prompt('Add a cache, and keep it in SQLite').reply('The cache is in place.')
  const { hooks } = JSON.parse(app.read('.claude/settings.local.json'))
  const payload = { session_id: session.id, transcript_path: session.path, cwd: app.dir }
  app.must('sh', ['-c', hooks.SessionEnd[0].hooks[0].command], JSON.stringify(payload))
  await app.settle()

  expect(app.stored('sessions')).toHaveLength(1)
  expect(app.git('baton', 'recover')).toContain('SQLite')
  expect(JSON.parse(app.git('baton', 'doctor', '--json')).healthy).toBe(true)
})
