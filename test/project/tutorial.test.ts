import fs from 'node:fs'
import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

const STEP_ENDS = '--- end of step ---'

/** Each `sh` block, with the `text` block that follows it, if there is one. */
const steps = [
  ...fs.readFileSync('docs/tutorial.md', 'utf8').matchAll(/```sh\n([^`]+)```(?:\s+```text\n([^`]+)```)?/g),
].map(([, commands, shown = '']) => ({ commands, shown }))

/** The pieces between ellipses must come in order. */
function patternOf(shown) {
  const pieces = shown.split('…').map((piece) => piece.trim().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))
  return new RegExp(pieces.filter(Boolean).join('.*'), 's')
}

test('the tutorial runs in an empty home, prints what it shows, and leaves nothing behind', () => {
  const place = sandbox().folder('desk')
  fs.rmSync(place.path(place.home, '.gitconfig'))
  // `set -e` overlooks a failure before `&&`, so each command goes on a line of its own.
  const script = steps.map(({ commands }) => `${commands.replaceAll(' && ', '\n')}echo '${STEP_ENDS}'\n`).join('')
  const printed = place.must('sh', ['-ec', `exec 2>&1\n${script}`]).split(STEP_ENDS)

  const checked = [...steps.entries()].filter(([, { shown }]) => shown)
  expect(checked).toHaveLength(fs.readFileSync('docs/tutorial.md', 'utf8').split('```text').length - 1)
  for (const [at, { shown }] of checked) expect(printed[at]).toMatch(patternOf(shown))
  expect([fs.readdirSync(place.dir), fs.readdirSync(place.home)]).toEqual([[], []])
})
