import fs from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { writeAtomically } from '../../src/util/files.ts'
import { sandbox } from '../support/sandbox.ts'

// What Windows does differently, staged on whichever system runs the tests.

vi.mock('node:fs', async (original) => {
  const real: typeof fs = await original()
  return { ...real, renameSync: (from, to) => fs.renameSync(from, to) }
})
afterEach(() => vi.restoreAllMocks())

test('a file that a reader holds open for a moment is still replaced, and one held for good is left whole', () => {
  const place = sandbox().folder('state')
  const path = place.write('file', 'old')
  const refuse = () => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' })
  }
  const rename = vi.spyOn(fs, 'renameSync').mockImplementationOnce(refuse).mockImplementationOnce(refuse)
  writeAtomically(path, 'new')
  rename.mockImplementation(refuse)
  expect(() => writeAtomically(path, 'newer')).toThrow('not permitted')
  expect([place.read('file'), fs.readdirSync(place.dir)]).toEqual(['new', ['file']])
})

test.each([
  ['npm', 'endLocal & "%_prog%"  "%dp0%\\node_modules\\agent\\cli.js" %*'],
  ['pnpm', '  "%~dp0\\node.exe"  "%~dp0\\node_modules\\agent\\cli.js" %*'],
])('a program that %s installed as a .cmd file gets its prompt with no shell between', async (_, call) => {
  const place = sandbox().folder('programs')
  place.write('node_modules/agent/cli.js', 'process.stdout.write(process.argv[2])')
  fs.chmodSync(place.write('agent.CMD', `@ECHO off\r\n${call}\r\n`), 0o755)
  const prompt = 'Two\nlines & "quotes" %PATH%'
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32')
  // `which` asks for the platform as it loads, so it must be loaded after this point.
  const { withoutShim } = await import('../../src/util/programs.ts')
  const command = withoutShim('agent', [prompt], { PATH: place.dir })
  vi.restoreAllMocks()
  expect(place.must(...command)).toBe(prompt)
})
