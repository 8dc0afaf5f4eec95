import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { HARNESSES } from '../../src/harness/registry.ts'
import { circlesIn, sources } from './imports.ts'

/** A folder imports only those before it. */
const LAYERS = [
  ...['util', 'conversation', 'redact', 'config', 'git', 'harness', 'distill', 'memory', 'search', 'sessions', 'queue'],
  ...['workflow', 'links', 'capture', 'knowledge', 'review', 'recall', 'worker', 'handover', 'hooks', 'setup'],
  ...['view', 'import', 'mcp', 'commands'],
]

/** These are stricter than their place asks. */
const MAY_ONLY_IMPORT = {
  boot: ['util'],
  distill: ['util', 'conversation'],
  harness: ['util', 'conversation'],
  git: ['util'],
}

const folderOf = (path) => (path === 'cli.ts' ? 'commands' : path.split('/')[0])
const mayImport = (folder) => [folder, ...(MAY_ONLY_IMPORT[folder] ?? LAYERS.slice(0, LAYERS.indexOf(folder)))]
const withoutComments = (text) => text.replace(/^\s*(\/\*\*|\*|\/\/).*$/gm, '')
const offenders = (isOffence) => sources.filter(isOffence).map(({ path }) => path)

test('src holds the entry point and the folders that the architecture page lists, in its order', () => {
  expect(readdirSync('src').sort()).toEqual([...LAYERS, 'boot', 'cli.ts'].sort())
  const page = readFileSync('docs/internals/architecture.md', 'utf8')
  expect([...page.matchAll(/^\| `(\w+)\/` /gm)].map(([, folder]) => folder)).toEqual(LAYERS)
})

test('a folder imports only those before it', () => {
  const imports = sources.flatMap(({ path, imports }) => imports.map((to) => [path, to]))
  expect(imports.length).toBeGreaterThan(sources.length)
  expect(imports.filter(([from, to]) => !mayImport(folderOf(from)).includes(folderOf(to)))).toEqual([])
})

test('no file imports itself by way of others', () => {
  const looped = [
    { path: 'a', imports: ['b'] },
    { path: 'b', imports: ['c', 'a'] },
  ]
  expect(circlesIn(looped)).toEqual(['a → b → a'])
  expect(circlesIn(sources)).toEqual([])
})

test('only src/git runs git', () => {
  const runsGit =
    /(spawn|exec)\w*\(\s*['"`]git\b|'(simple|isomorphic)-git'|import \{[^}]*\b(git|tryGit|runGit|gitBytes)\b[^}]*\} from/
  expect(offenders(({ path, text }) => folderOf(path) === 'git' && runsGit.test(text))).toContain('git/run.ts')
  expect(offenders(({ path, text }) => folderOf(path) !== 'git' && runsGit.test(text))).toEqual([])
})

test('only src/harness names an agent', () => {
  const names = new RegExp(`['"\`](${HARNESSES.map(({ name }) => name).join('|')})['"\`]|CLAUDE_|CODEX_|GEMINI_`)
  const naming = offenders(({ text }) => names.test(withoutComments(text)))
  expect(naming).toContain('harness/codex/index.ts')
  expect(naming.filter((path) => folderOf(path) !== 'harness')).toEqual([])
})
