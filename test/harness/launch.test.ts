import { expect, test } from 'vitest'
import { harnessNamed } from '../../src/harness/registry.ts'

test.each([
  ['codex', '-go', ['exec'], ['exec', '--', '-go']],
  ['gemini-cli', 'Go', ['-m', 'flash'], ['-m', 'flash', '-i', 'Go']],
  ['gemini-cli', 'Go', ['-p'], ['-p', 'Go']],
  ['copilot-cli', 'Go', ['-p', 'on', '-s'], ['-p', 'Go\n\non', '-s']],
  ['copilot-cli', '--allow-all', [], ['-i', ' --allow-all']],
  ['opencode', 'Go', [], ['--prompt', 'Go']],
  ['opencode', 'Go', ['run'], ['run', '--', 'Go']],
  ['kiro', undefined, [], ['chat']],
])('%s is given the prompt %j beside %j', (agent, prompt, passed, args) => {
  expect(harnessNamed(agent).launch(prompt, passed).args).toEqual(args)
})
