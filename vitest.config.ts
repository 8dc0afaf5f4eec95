import { defineConfig } from 'vitest/config'

// Tests start real git and the built CLI many times, so the limit only catches a hang.
const patient = { testTimeout: 300_000, hookTimeout: 300_000 }

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...patient,
          name: 'default',
          include: ['test/**/*.test.ts'],
          exclude: ['test/agents/**', 'test/package/**', 'test/browser/**'],
        },
      },
      ...['agents', 'package', 'browser'].map((name) => ({
        test: { ...patient, name, include: [`test/${name}/**/*.test.ts`] },
      })),
    ],
  },
})
