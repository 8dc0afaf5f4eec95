import fc from 'fast-check'
import { expect, test } from 'vitest'
import { claudeSession } from '../../support/claude-session.ts'
import { MEMORY } from '../../support/sandbox.ts'
import { BRANCH, reachable, team, treeOf, work } from '../../support/team.ts'

// For a longer run: BATON_TEST_SEEDS=1,2,3 BATON_TEST_STEPS=80
const SEEDS = (process.env.BATON_TEST_SEEDS ?? '7').split(',').map(Number)
const STEPS = Number(process.env.BATON_TEST_STEPS ?? 36)

const WRITES = {
  remember: (place, text) => place.json('remember', text).id,
  diary: (place, text) => place.json('diary', text).id,
  decide: (place, text) => place.json('decide', text, '--why', 'it works').id,
  capture(place, text) {
    const session = work(claudeSession(place), `Look into ${text}`, 'use SQLite')
    place.baton('capture', session.path)
    return session.id
  },
}

const step = fc.record({
  who: fc.nat(4),
  action: fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...Object.keys(WRITES)) },
    { weight: 4, arbitrary: fc.constant('sync') },
    { weight: 1, arbitrary: fc.constant('fetch') },
    { weight: 3, arbitrary: fc.constantFrom('forget', 'purge', 'purge offline') },
  ),
  pick: fc.nat(1000),
})

test.each(SEEDS)('five clones converge, lose nothing and keep nothing purged (seed %i)', (seed) => {
  const { origin, join } = team()
  const clones = ['Alice', 'Bob', 'Carol', 'Dan', 'Erin'].map((person) => join(person))
  const records = []
  const atTip = (place) => place.run('git', ['grep', '-h', 'marker', MEMORY]).stdout

  for (const [at, { who, action, pick }] of fc.sample(fc.noBias(step), { seed, numRuns: STEPS }).entries()) {
    const place = clones[who]
    if (action in WRITES) {
      const text = `marker${at}x`
      records.push({ text, id: WRITES[action](place, text), fate: 'kept' })
    } else if (action === 'sync') place.baton('sync')
    else if (action === 'fetch') place.git('fetch', '-q')
    else {
      place.baton('list')
      const seen = atTip(place)
      const known = records.filter(({ text }) => seen.includes(text))
      const record = known[pick % known.length]
      if (!record) continue
      if (action === 'forget') place.baton('forget', record.id)
      else if (action === 'purge') place.baton('forget', record.id, '--purge', '--yes')
      else {
        const offline = place.with({ GIT_ALLOW_PROTOCOL: 'none' })
        expect(offline.tryBaton('forget', record.id, '--purge', '--yes').stdout).toContain('not yet on origin')
      }
      record.fate = action === 'forget' && record.fate !== 'purged' ? 'forgotten' : 'purged'
    }
  }
  for (const place of [...clones, ...clones.slice(0, -1)]) place.baton('sync')

  const texts = (...fates) => records.flatMap(({ text, fate }) => (fates.includes(fate) ? text : []))
  const markersIn = (text) => [...new Set(text.match(/marker\d+x/g))]
  expect(texts('purged')).not.toEqual([])
  expect(clones.map((place) => treeOf(place))).toEqual(Array(5).fill(treeOf(origin, BRANCH)))
  expect(markersIn(atTip(clones[0])).sort()).toEqual(texts('kept').sort())
  const ids = clones[0].events().map(({ id }) => id)
  expect(new Set(ids).size).toBe(ids.length)
  for (const place of [origin, ...clones]) {
    expect(markersIn(reachable(place)).filter((text) => texts('purged').includes(text))).toEqual([])
    place.git('fsck', '--strict')
  }
})
