import fc from 'fast-check'
import { expect, test } from 'vitest'
import { commitMessagesIn, commitsMade } from '../../src/harness/shared/commits.ts'

test.each([
  ['git add . && git commit -am "Say \\"hi\\""', ['Say "hi"']],
  ["git -C sub -c a=b commit -m 'One' -m Two", ['One\n\nTwo']],
  [`git commit -m "$(cat <<'EOF'\nIt's "done"\n\nBody\nEOF\n)" && git push`, ['It\'s "done"\n\nBody']],
  ['git commit -F - <<EOF\nFrom input\nEOF\ngit commit --message=Next', ['From input', 'Next']],
  [`bash -lc "A=1 git commit -m 'Inner'"`, ['Inner']],
  ['git commit --amend --no-edit; git commit -m "$MESSAGE"', ['', '']],
  ['echo "git commit -m no"; git log --grep commit # git commit -m no', []],
  ['cat > a.sh <<EOF\ngit commit -m no\nEOF', []],
  ['git commit --dry-run -m no', []],
])('finds the messages in %j', (script, messages) => {
  expect(commitMessagesIn(script)).toEqual(messages)
})

test("git's own report decides whether a commit was made", () => {
  expect(commitsMade([''], '[main (root-commit) 1a2b3c4] First\npush refused', true)).toEqual([
    { sha: '1a2b3c4', message: 'First' },
  ])
  expect(commitsMade(['Quiet'], '', false)).toEqual([{ message: 'Quiet' }])
  expect(commitsMade(['None'], 'nothing to commit, working tree clean', false)).toEqual([])
  expect(commitsMade(['Refused'], 'lint failed', true)).toEqual([])
  expect(commitsMade([], '[main 1a2b3c4] Printed by cat', false)).toEqual([])
})

test('any quoted message comes back, whatever follows it', () => {
  const piece = fc.constantFrom(...'"\'\\$()<#;\n a', '<<EOF', '$(cat <<EOF\n', 'EOF', 'EOF)')
  const noise = fc.array(piece).map((pieces) => pieces.join(''))
  fc.assert(
    fc.property(noise, noise, (message, rest) => {
      const script = `git commit -m 'x${message.replaceAll("'", "'\\''")}'\n${rest}`
      expect(commitMessagesIn(script)[0]).toBe(`x${message}`.trim())
    }),
    { seed: 1, numRuns: 500 },
  )
})
