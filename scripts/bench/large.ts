import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { at, cloneOf, emptyWorkplace, historyOf, repositoryOf } from './clones.ts'
import { everyHook, firstBrief, peakOfHooks } from './hooks.ts'
import { compare, expectIn, type Result, secondsOf } from './measure.ts'
import { Workplace } from './workplace.ts'

const SESSIONS = 100_000
const PAIRS = 11

/** Each hook against itself in a history a hundredth as long. */
export function* largeHooks(top: string): Generator<Result> {
  const large = repositoryOf(top, SESSIONS)
  const small = everyHook(repositoryOf(top, 1000))
  for (const [name, work] of everyHook(large)) {
    const baseline = small.get(name)
    if (baseline) yield compare(`${name}${at(SESSIONS)} against 1,000`, work, baseline, PAIRS, 1.3)
  }
  yield peakOfHooks(large, at(SESSIONS))
}

/** The memory alone, packed as a forge would pack it. */
function packedMemory(top: string): Workplace {
  const name = `packed-${SESSIONS}.git`
  if (!existsSync(join(top, name))) {
    const place = emptyWorkplace(top, `${name}.new`)
    place.git('clone', '-q', '--bare', '--single-branch', '--branch=baton/memory', historyOf(top, SESSIONS), '.')
    place.git('repack', '-adfq')
    renameSync(place.dir, join(top, name))
  }
  return new Workplace(top, name)
}

/** What someone who joins the team pays. */
export function* largeClone(top: string): Generator<Result> {
  const packed = packedMemory(top)
  yield { work: `The memory's share of a clone${at(SESSIONS)}`, figure: packed.packedBytes() / 1e6, unit: ' MB' }
  yield firstBrief(top, SESSIONS, 1)

  const place = cloneOf(top, historyOf(top, SESSIONS), 'fresh')
  const sync = secondsOf(() => expectIn(place.baton('sync'), 'from origin'))
  yield { work: `The first \`sync\` in a fresh clone${at(SESSIONS)}`, figure: sync, unit: ' s' }
  yield { work: 'The first run of its worker', figure: secondsOf(() => place.baton('worker')), unit: ' s' }
  yield { work: 'Its local state', figure: place.stateBytes() / 1e6, unit: ' MB' }
}
