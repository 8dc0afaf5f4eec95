import { accessSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { usableRamDisk } from './test/support/ram-disk.ts'

// Tests start real git and the built CLI many times, so the limit only catches a hang.
const patient = { testTimeout: 300_000, hookTimeout: 300_000 }

// Baton flushes every write, which costs nothing in memory. The long fault run stays on the real disk.
const ramDisk = process.env.TMPDIR ? undefined : usableRamDisk()
const scratch = ramDisk ? { TMPDIR: ramDisk } : {}

/** These need programs, a registry or the whole history, which `npm ci` does not bring, so each has a script of its own. */
const SEPARATE = ['agents', 'package', 'browser', 'compat']
const everyTest = { include: ['test/**/*.test.ts'], exclude: SEPARATE.map((name) => `test/${name}/**`) }

/** The quick tier runs these in full: between them they cross the whole program once. */
const SMOKE = [
  'test/project/tutorial.test.ts',
  'test/capture/main-job.test.ts',
  'test/commands/shell.test.ts',
  'test/mcp/mcp.test.ts',
  'test/memory/format-1.test.ts',
  'test/recall/brief.test.ts',
  'test/review/log-and-why.test.ts',
  'test/setup/init.test.ts',
  'test/workflow/in-session.test.ts',
]

const compat = { globalSetup: 'test/compat/build-release.ts', env: scratch }

const fullProjects = () => [
  { name: 'default', ...everyTest, env: scratch },
  {
    name: 'faults',
    include: ['test/faults/**/*.test.ts'],
    env: { BATON_FAULT_KILLS: process.env.BATON_FAULT_KILLS ?? '500' },
  },
  ...SEPARATE.map((name) => ({ name, include: [`test/${name}/**/*.test.ts`], ...(name === 'compat' && compat) })),
]

/** Outside `SMOKE`, a test is skipped when it asks for a sandbox, so a new test needs no label to find its tier. */
function quickProjects() {
  // Vitest would silently pass over a file that has moved.
  for (const file of SMOKE) accessSync(file)
  return [
    { name: 'smoke', include: SMOKE, env: scratch },
    {
      name: 'in-process',
      include: everyTest.include,
      exclude: [...everyTest.exclude, ...SMOKE, 'test/faults/**'],
      env: { ...scratch, BATON_TEST_SKIP_SANDBOXES: '1' },
    },
  ]
}

export default defineConfig(({ mode }) => ({
  test: {
    maxWorkers: Math.max(2, Math.min(8, availableParallelism())),
    projects: (mode === 'quick' ? quickProjects() : fullProjects()).map((test) => ({ test: { ...patient, ...test } })),
  },
}))
