import fs from 'node:fs'
import { delimiter, relative } from 'node:path'
import { expect, test } from 'vitest'
import { findProgram } from '../../src/util/programs.ts'
import { sandbox } from '../support/sandbox.ts'

test('a program is the first file on the PATH that can be run', () => {
  const place = sandbox().folder('programs')
  place.write('folder/agent/file', '')
  place.write('plain/agent', '')
  for (const folder of ['first', 'second']) fs.chmodSync(place.write(`${folder}/agent`, ''), 0o755)
  const PATH = ['folder', 'plain', 'first', 'second'].map((folder) => place.path(folder)).join(delimiter)
  expect(findProgram('agent', { PATH })).toBe(place.path('first/agent'))
  expect(findProgram('git', {})).toBeUndefined()
  expect(findProgram(relative('.', place.path('first/agent')), { PATH: delimiter })).toBeUndefined()
})
