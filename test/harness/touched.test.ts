import fc from 'fast-check'
import { expect, test } from 'vitest'
import { filesOfTool } from '../../src/harness/shared/touched.ts'

const PATCH = '*** Begin Patch\n*** Update File: src/a.ts\n@@\n-a\n+b\n*** Delete File: old.ts\n*** End Patch'

test.each([
  [{ file_path: '/app/src/a.ts' }, ['/app/src/a.ts']],
  ['{"path":"src/a.ts"}', ['src/a.ts']],
  [{ command: PATCH }, ['src/a.ts']],
  [{ patchText: PATCH }, ['src/a.ts']],
  [{ command: `apply_patch <<'EOF'\n${PATCH}\nEOF` }, ['src/a.ts']],
  [{ command: 'cd src && nl -ba "a b.ts" | head' }, ['src/a b.ts']],
  [{ command: `bash -lc 'cat a.ts > b.ts'` }, ['a.ts', 'b.ts']],
  [{ command: 'git add a.ts && npm test -- a.test.ts' }, []],
])('the tool call %j touches %j', (input, files) => {
  expect(filesOfTool(input)).toEqual(files)
})

test('any arguments give a list of paths', () => {
  const input = fc.oneof(fc.jsonValue(), fc.record({ command: fc.string() }))
  const givesText = (given) => filesOfTool(given).every((path) => typeof path === 'string' && path !== '')
  fc.assert(fc.property(input, givesText), { seed: 1 })
})
