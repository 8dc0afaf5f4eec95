import fc from 'fast-check'
import { parse as parseJsonc } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from 'vitest'
import { json } from '../../src/setup/files/json.ts'
import { toml } from '../../src/setup/files/toml.ts'

const hook = { command: 'git-baton hook x stop' }
const server = { command: 'git-baton', args: ['mcp'] }
const SETTINGS = [
  { kind: 'json-item', at: ['hooks', 'stop'], value: hook },
  { kind: 'json-key', at: ['servers', 'baton'], value: server },
]
const TABLE = [{ kind: 'toml-table', at: ['servers', 'baton'], value: server }]

test('in any JSON document, adding is idempotent and removing restores every byte', () => {
  const documents = fc.record(
    {
      other: fc.jsonValue({ maxDepth: 2 }),
      hooks: fc.record(
        { start: fc.constant([]), stop: fc.array(fc.record({ command: fc.string() })) },
        { requiredKeys: [] },
      ),
      servers: fc.dictionary(fc.constantFrom('a', 'b'), fc.nat()),
    },
    { requiredKeys: [] },
  )
  const styles = fc.subarray([
    (text) => text.replaceAll(/(?<![[{])(?=\n\s*[\]}])/g, ','),
    (text) => text.replaceAll('\n', ' // note\n'),
    (text) => `/* head */ ${text}\n`,
    (text) => text.replaceAll('\n', '\r\n'),
  ])
  fc.assert(
    fc.property(documents, fc.constantFrom('', '  ', '\t'), styles, (document, indent, chosen) => {
      const before = chosen.reduce((text, style) => style(text), JSON.stringify(document, null, indent))
      const { text } = json.add(before, SETTINGS)
      expect(parseJsonc(text)).toMatchObject({
        hooks: { stop: [...(document.hooks?.stop ?? []), hook] },
        servers: { baton: server },
      })
      expect(json.add(text, SETTINGS).text).toBe(text)
      expect(json.remove(text, SETTINGS, before)).toBe(before)
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  [`{"hooks":{"stop":[${JSON.stringify(hook)}, 1]}}`, '{"hooks":{"stop":[1]}}'],
  [`{"hooks":{"stop":[1, ${JSON.stringify(hook)}, 2]}}`, '{"hooks":{"stop":[1, 2]}}'],
  [`{"hooks":{"stop":[1, // why\n ${JSON.stringify(hook)}]}}`, '{"hooks":{"stop":[1 // why\n ]}}'],
])('removes an entry wherever the user has moved it: %j', (text, expected) => {
  expect(json.remove(text, SETTINGS, undefined)).toBe(expected)
})

test("a supporting key stays while the user's entries need it", () => {
  const settings = [{ kind: 'json-key', at: ['version'], value: 1 }, ...SETTINGS]
  expect(json.remove(json.add('', settings).text, settings, undefined)).toBeUndefined()
  expect(json.remove(json.add('{"version":2,"a":0}', settings).text, settings, undefined)).toBe('{"version":2,"a":0}')
})

test.each([
  ['[]', 'JSON object'],
  ['{"hooks":3}', '"hooks" that is not an object'],
  ['{"hooks":{"stop":{}}}', 'not a list'],
  ['{"servers":{"baton":{"command":"relay"}}}', "not Baton's"],
])('refuses %s', (text, reason) => {
  expect(() => json.add(text, SETTINGS)).toThrow(reason)
})

test('a TOML table is appended, replaced and removed among the comments and tables of the user', () => {
  const line = fc.constantFrom('# note\n', '\n', '[servers.db]\ncommand = "db"\n', '[other]\r\nbaton = 1\r\n')
  fc.assert(
    fc.property(fc.uniqueArray(line), (lines) => {
      const before = `model = "a"\n${lines.join('')}`
      const { text } = toml.add(before, TABLE)
      expect(parseToml(text).servers.baton).toEqual(server)
      expect(toml.add(text, TABLE).text).toBe(text)
      expect(toml.remove(`${text}[later]\n`, TABLE, before)).toBe(`${before}[later]\n`)
    }),
    { seed: 1, numRuns: 50 },
  )
  const { text } = toml.add('[servers."baton"]\ncommand = "git-baton"\n[servers.baton.env]\nA = "1"\n', TABLE)
  expect(parseToml(text)).toEqual({ servers: { baton: server } })
  expect(() => toml.add('a = = 1', TABLE)).toThrow('not valid TOML (line 1)')
  expect(() => toml.add('servers = {}', TABLE)).toThrow('no table can be added')
})
