import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { HARNESSES } from '../../src/harness/registry.ts'

const ABOVE_SESSIONS = ['sessions', 'workflow', 'memory', 'distill', 'harness', 'git']

/** What each folder may import, besides itself and the leaves. */
const MAY_IMPORT = {
  commands: ['mcp', 'setup', 'view', 'import', ...ABOVE_SESSIONS],
  mcp: ['setup', ...ABOVE_SESSIONS],
  setup: ABOVE_SESSIONS,
  view: ABOVE_SESSIONS,
  import: ABOVE_SESSIONS,
  sessions: ['workflow', 'memory', 'distill', 'harness', 'git'],
  workflow: ['memory', 'git'],
  memory: ['git'],
  distill: [],
  harness: [],
  git: [],
}

const sources = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, text: readFileSync(`src/${path}`, 'utf8') }))

const layerOf = (path) =>
  path === 'cli.ts' ? 'commands' : Object.keys(MAY_IMPORT).find((name) => path.startsWith(`${name}/`))
const withoutComments = (text) => text.replace(/^\s*(\/\*\*|\*|\/\/).*$/gm, '')
const offenders = (isOffence) => sources.filter(isOffence).map(({ path }) => path)

test('a folder imports only from those below it, and a leaf only from leaves', () => {
  const imports = sources.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)].map(([, to]) => [
      path,
      posix.join(posix.dirname(path), to),
    ]),
  )
  expect(imports.length).toBeGreaterThan(sources.length)
  const isAllowed = ([from, to]) =>
    !layerOf(to) || layerOf(to) === layerOf(from) || MAY_IMPORT[layerOf(from)]?.includes(layerOf(to))
  expect(imports.filter((each) => !isAllowed(each))).toEqual([])
})

test('only src/git runs git', () => {
  const runsGit =
    /(spawn|exec)\w*\(\s*['"`]git\b|'(simple|isomorphic)-git'|import \{[^}]*\b(git|tryGit|runGit|gitBytes)\b[^}]*\} from/
  expect(offenders(({ path, text }) => layerOf(path) === 'git' && runsGit.test(text))).toContain('git/run.ts')
  expect(offenders(({ path, text }) => layerOf(path) !== 'git' && runsGit.test(text))).toEqual([])
})

test('only src/harness names an agent', () => {
  const names = new RegExp(`['"\`](${HARNESSES.map(({ name }) => name).join('|')})['"\`]|CLAUDE_|CODEX_|GEMINI_`)
  const naming = offenders(({ text }) => names.test(withoutComments(text)))
  expect(naming).toContain('harness/codex/index.ts')
  expect(naming.filter((path) => layerOf(path) !== 'harness')).toEqual([])
})
