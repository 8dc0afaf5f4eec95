import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

test('all is printed to a pipe that does not block and cannot take it at once', () => {
  const module = resolve(import.meta.dirname, '../../src/hooks/print.ts')
  // Opening the stream first makes the pipe non-blocking, as an agent may have.
  const script = `import(${JSON.stringify(module)}).then(async ({ print }) => {
    process.stdout
    await print('é'.repeat(400_000))
    process.exit()
  })`
  const { stdout } = sandbox()
    .folder('plain')
    .run(process.execPath, ['--import', import.meta.resolve('tsx'), '-e', script])
  expect(stdout === 'é'.repeat(400_000)).toBe(true)
})
