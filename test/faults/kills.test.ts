import fs from 'node:fs'
import { afterAll, expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { chance, KILLS, SEED } from './chance.ts'
import { expectExactlyOnce, expectSoundRepository, gitLocks } from './invariants.ts'
import { runAndKill } from './killer.ts'
import { SCENARIOS } from './scenarios.ts'

/** So that recovery is killed too. */
const MAX_KILLS_IN_A_ROW = 3
/** Before this share of a run has passed, Node is still starting. */
const START_UP = 0.1
const MS_PER_KILL = 60_000

const landed = {}

afterAll(() => {
  const total = Object.values<number>(landed).reduce((sum, count) => sum + count, 0)
  const each = Object.entries(landed).map(([name, count]) => `${name} ${count}`)
  process.stdout.write(`Seed ${SEED}: ${total} SIGKILLs ended a running command (${each.join(', ')}).\n`)
})

/** Returns the way to put the folder back as it is now. */
function checkpoint(root) {
  const store = sandbox().folder('store')
  store.must('cp', ['-a', root, 'saved'])
  return () => {
    fs.rmSync(root, { recursive: true, maxRetries: 10 })
    store.must('cp', ['-a', 'saved', root])
  }
}

for (const { name, share, prepare } of SCENARIOS) {
  const wanted = Math.ceil(KILLS * share)

  test(`${name}, killed at random moments, loses nothing`, { timeout: (wanted + 5) * MS_PER_KILL }, async () => {
    const { box, origin, victim, args, isDone, afterKill, afterEnd } = prepare()
    const rewind = checkpoint(box.root)
    const random = chance(name)
    let { tookMs } = await runAndKill(victim, args)
    landed[name] = 0

    while (landed[name] < wanted) {
      rewind()
      const acknowledged = []
      for (let kills = 0; !(kills > 0 && isDone?.()); kills++) {
        const isLast = kills === MAX_KILLS_IN_A_ROW || landed[name] === wanted
        const delay = isLast ? undefined : tookMs * (START_UP + (1 - START_UP) * random())
        const run = await runAndKill(victim, args, delay)
        if (!run.killed) {
          expect(run, `after ${kills} kills in a row`).toMatchObject({ status: 0 })
          // The machine's load changes, and the moments have to cover the whole run.
          tookMs = kills === 0 ? run.tookMs : Math.max(tookMs, Math.min(run.tookMs, tookMs * 1.2))
          break
        }
        landed[name]++
        // The remote's own git ran on this machine and was killed too, which a forge's would not be.
        if (origin) for (const lock of gitLocks(origin)) fs.rmSync(origin.path(lock))
        afterKill()
        if (random() < 0.25) {
          acknowledged.push(`Written after kill ${landed[name]}`)
          victim.baton('diary', acknowledged.at(-1))
          await victim.settle()
          if (origin) victim.baton('sync')
        }
      }
      afterEnd()
      afterKill()
      if (acknowledged.length > 0) expectExactlyOnce(victim, acknowledged)
      if (origin) expectSoundRepository(origin)
      // One on a ref of Baton's own stops only Baton, which removes it when it next moves that ref.
      expect(gitLocks(victim).filter((lock) => !lock.includes('baton'))).toEqual([])
    }
  })
}
