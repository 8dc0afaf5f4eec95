import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { commandReference } from '../../scripts/command-reference.ts'
import { KEY_NAMES } from '../../src/config/keys.ts'
import { INSTALL_COMMAND } from '../../src/harness/shared/plugin.ts'
import { pluginFiles } from '../../src/setup/plugins.ts'
import { LIMITS } from '../../src/util/limits.ts'

const read = (path) => readFileSync(path, 'utf8')
const pages = readdirSync('docs', { recursive: true }).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))

// After changing a command: npx vitest run test/project/docs --update
test('the command reference is that of the catalogue', async () => {
  const [introduction] = read('docs/reference/commands.md').split('\n## Set up\n')
  await expect(`${introduction}\n${commandReference()}\n`).toMatchFileSnapshot('../../docs/reference/commands.md')
})

// The same command regenerates these, after a change to a skill, a hook or the version.
test('the plugins hold what the installers declare, and nothing else', async () => {
  const files = await pluginFiles()
  for (const [path, text] of files) await expect(text).toMatchFileSnapshot(`../../${path}`)
  const committed = readdirSync('plugins', { recursive: true }).map((name) => `plugins/${name}`.replaceAll(sep, '/'))
  expect(committed.filter((path) => statSync(path).isFile() && !files.has(path))).toEqual([])
})

test('the plugins give the install command that the README does', () => {
  expect(read('README.md')).toContain(`\n${INSTALL_COMMAND} `)
})

test('every config key and every limit is documented', () => {
  expect(KEY_NAMES.filter((key) => !read('docs/reference/configuration.md').includes(`\`${key}\``))).toEqual([])
  expect(Object.keys(LIMITS).filter((limit) => !read('docs/reference/limits.md').includes(`\`${limit}\``))).toEqual([])
})

test('CONTRIBUTING.md names every npm script', () => {
  const commands = Object.keys(manifest.scripts).map((name) => (name === 'test' ? 'npm test' : `npm run ${name}`))
  expect(commands.filter((command) => !read('CONTRIBUTING.md').includes(`| \`${command}\``))).toEqual([])
})

test('the README names every page, and no link is broken', () => {
  expect(pages.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([])
  const links = ['README.md', 'CONTRIBUTING.md', ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  )
  expect(links.filter((path) => !existsSync(path))).toEqual([])
})

test('every link to a heading finds it', () => {
  const anchors = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = ['README.md', 'CONTRIBUTING.md', ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)]
      .filter(([, target, anchor]) => !anchors(target ? join(dirname(page), target) : page).includes(anchor))
      .map(([link]) => `${page}: ${link}`),
  )
  expect(broken).toEqual([])
})
