import { expect, test } from 'vitest'
import { requireRepo } from '../../src/git/repo.ts'
import { commitChange } from '../../src/memory/write.ts'
import { openClone } from '../../src/worker/open-clone.ts'
import { defaultGraph } from '../../src/workflow/graph/load.ts'
import { draftImportedIntent } from '../../src/workflow/operations/import.ts'
import { SECRET } from '../support/secret.ts'
import { pass, REQUIREMENTS, team } from './support.ts'

const mark = (slug, state) => ({ slug, state, planned: true, stale: false })
const imported = {
  id: '260301-export-0123abcd',
  graph: defaultGraph(),
  description: 'Export invoices',
  startedAt: '2026-03-01T09:00:00.000Z',
  progress: {
    scope: 'home-made',
    current: 'code-generation',
    stages: [
      mark('requirements-analysis', 'completed'),
      mark('code-generation', 'pending'),
      mark('ci-pipeline', 'pending'),
    ],
  },
  history: [
    {
      key: 'first',
      time: '2026-03-01T10:30:00.000Z',
      data: { stage: 'requirements-analysis', kind: 'Gate approved', text: 'Go on' },
    },
  ],
  artifacts: new Map([[REQUIREMENTS, `R1 ${SECRET}\n`]]),
}

async function importInto(place) {
  const actor = { author: 'Importer', email: '' }
  await commitChange(await openClone(requireRepo(place.dir)), (draft) =>
    draftImportedIntent(draft, actor, imported) ? { subject: 'stage: imported' } : undefined,
  )
}

test('an intent that two clones import is one intent, which keeps its own plan and times', async () => {
  const { alice, bob, sync } = team()
  for (const place of [alice, bob, bob]) await importInto(place)
  sync()
  expect(bob.json('flow', 'summary')).toMatchObject({
    scope: 'home-made',
    durationMinutes: 90,
    stages: { total: 3 },
    artifacts: 1,
  })
  expect(bob.baton('flow', 'replay').match(/2026-03-01 10:30 UTC: Gate approved/g)).toHaveLength(1)
  expect(bob.baton('flow', 'resume')).toContain('code-generation (active)')
  expect(pass(bob)).toMatchObject({ currentStage: 'ci-pipeline', warnings: [] })
  expect(bob.allObjects()).not.toContain(SECRET)
})
