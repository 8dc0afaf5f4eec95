import fs from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { findProgram } from '../../src/util/programs.ts'
import { sandbox } from '../support/sandbox.ts'

const WORKFLOW = '.github/workflows/test.yml'
const text = fs.readFileSync(WORKFLOW, 'utf8')
const actionlint =
  findProgram('actionlint', { PATH: process.env.BATON_TEST_TOOLS }) ?? findProgram('actionlint', process.env)

test("the workflow runs the README's test command on three systems", () => {
  const { strategy, steps } = parse(text).jobs.test
  expect(strategy.matrix.os).toEqual(['ubuntu-latest', 'macos-latest', 'windows-latest'])
  expect(steps.at(-1).run).toContain('npm test')
  expect(fs.readFileSync('README.md', 'utf8')).toContain(`\n${steps.at(-1).run} `)
})

test.skipIf(!actionlint)('the workflow passes actionlint', () => {
  const repo = sandbox().repo()
  const lint = (workflow) => repo.run(actionlint, [repo.write(WORKFLOW, workflow)])
  expect(lint(text)).toMatchObject({ status: 0, stdout: '' })
  expect(lint(text.replace('matrix.os', 'matrix.system')).stdout).toContain('"system" is not defined')
})
