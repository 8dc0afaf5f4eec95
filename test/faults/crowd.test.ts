import { expect, test } from 'vitest'
import { CLI } from '../support/sandbox.ts'
import { BRANCH, team, treeOf } from '../support/team.ts'
import { KILLS } from './chance.ts'
import { expectExactlyOnce, expectSoundRepository } from './invariants.ts'

/** Fifty in the long run. */
const CLONES = Math.min(50, Math.max(8, KILLS / 10))
const ROUNDS = 2

test(
  `${CLONES} clones that write and sync at once all get through, and converge`,
  async () => {
    const { origin, join } = team()
    const clones = Array.from({ length: CLONES }, (_, at) => join(`Person${at}`))
    const written = []
    const retries = []

    async function run(clone, ...args) {
      const result = await clone.start(process.execPath, [CLI, ...args]).done
      expect(result).toMatchObject({ status: 0, stderr: '' })
    }
    async function writeAndSync(clone, at) {
      for (let round = 0; round < ROUNDS; round++) {
        const text = `Round ${round} of clone ${at}`
        await run(clone, 'remember', text)
        const trace = clone.state(`trace-${round}`)
        await run(clone.with({ GIT_TRACE: trace }), 'sync')
        written.push(text)
        retries.push((clone.read(trace).match(/built-in: git push/g)?.length ?? 0) - 1)
      }
    }
    await Promise.all(clones.map(writeAndSync))

    await Promise.all(clones.map((clone) => run(clone, 'sync')))
    expect(new Set(clones.map((clone) => treeOf(clone)))).toEqual(new Set([treeOf(origin, BRANCH)]))
    expect(written).toHaveLength(CLONES * ROUNDS)
    expectExactlyOnce(clones[0], written)
    expectSoundRepository(origin)

    retries.sort((a, b) => a - b)
    expect(retries[0]).toBe(0)
    const [median, most] = [retries[retries.length >> 1], retries.at(-1)]
    process.stdout.write(
      `${CLONES} clones, ${retries.length} syncs: ${median} retries at the median, ${most} at most.\n`,
    )
  },
  CLONES * 60_000,
)
