import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toml } from '../../src/setup/files/toml.ts'
import { holds, line, slug } from '../support/arbitraries.ts'

test('in any TOML file, adding is idempotent and removing restores every byte', () => {
  const settings = [{ kind: 'toml', at: ['mcp_servers', 'baton'], value: { command: 'git-baton', args: ['mcp'] } }]
  const value = fc.oneof(line.map(JSON.stringify), fc.constant('"""\n[mcp_servers.baton]\nquoted\n"""'))
  holds(fc.dictionary(slug, fc.tuple(value, line)), fc.constantFrom('\n', '\r\n'), (tables, end) => {
    const parts = Object.entries(tables).map(([name, [held, comment]]) => `[${name}] # ${comment}\nkey = ${held}\n`)
    const before = `model = "a"\n${parts.join('\n')}`.replaceAll('\n', end)
    const added = toml.add(before, settings).text
    expect(toml.add(added, settings).text).toBe(added)
    expect(toml.remove(added, settings, before)).toBe(before)
  })
})
