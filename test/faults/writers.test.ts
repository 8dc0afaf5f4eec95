import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { CLI, MEMORY, sandbox } from '../support/sandbox.ts'
import { chance, KILLS } from './chance.ts'
import { expectExactlyOnce, guardWork } from './invariants.ts'

const WORKTREES = 8
const WRITERS = 32
const MAX_PAUSE_MS = 1000
const WRITES_EACH = Math.ceil(KILLS / 100)

test(
  `${WRITERS} writers in ${WORKTREES} worktrees lose nothing while git gc --prune=now runs again and again`,
  async () => {
    const main = sandbox().repo()
    const worktrees = [main]
    while (worktrees.length < WORKTREES) {
      const folder = `../tree-${worktrees.length}`
      main.git('worktree', 'add', '-q', folder)
      worktrees.push(main.at(folder))
    }
    const checks = worktrees.map(guardWork)

    const acknowledged = []
    async function write(writer) {
      for (let count = 0; count < WRITES_EACH; count++) {
        const text = `Write ${count} of writer ${writer}`
        const args = [['remember'], ['diary'], ['decide', '--why', 'to test']][(writer + count) % 3]
        const run = await worktrees[writer % WORKTREES].start(process.execPath, [CLI, ...args, text]).done
        expect(run).toMatchObject({ status: 0, stderr: '' })
        acknowledged.push(text)
      }
    }

    let isWriting = true
    const writing = Promise.allSettled(Array.from({ length: WRITERS }, (_, writer) => write(writer))).finally(() => {
      isWriting = false
    })
    const random = chance('gc')
    let collections = 0
    while (isWriting) {
      if ((await main.start('git', ['gc', '-q', '--prune=now']).done).status === 0) collections++
      await sleep(random() * MAX_PAUSE_MS)
    }
    await main.settle()

    expect((await writing).filter(({ status }) => status === 'rejected')).toEqual([])
    expect(collections).toBeGreaterThan(0)
    main.git('gc', '-q', '--prune=now')
    expectExactlyOnce(main, acknowledged)
    expect(Number(main.git('rev-list', '--count', MEMORY))).toBe(WRITERS * WRITES_EACH)
    for (const check of checks) check()
    process.stdout.write(
      `${acknowledged.length} writes were stored once each, through ${collections} runs of git gc.\n`,
    )
  },
  WRITES_EACH * 300_000,
)
