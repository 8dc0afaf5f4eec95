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
      {
        test: {
          ...patient,
          name: 'faults',
          include: ['test/faults/**/*.test.ts'],
          env: { BATON_FAULT_KILLS: process.env.BATON_FAULT_KILLS ?? '500' },
        },
      },
      ...['agents', 'package', 'browser'].map((name) => ({
        test: { ...patient, name, include: [`test/${name}/**/*.test.ts`] },
      })),
    ],
  },
})
