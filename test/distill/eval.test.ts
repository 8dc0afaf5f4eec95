import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const PROJECT = join(import.meta.dirname, '../..')
const evaluate = (place) => place.at(PROJECT).run(process.execPath, ['--import', 'tsx', 'scripts/eval.ts', place.dir])

test('eval scores the distiller beside the baselines', () => {
  const repo = sandbox().repo()
  const session = claudeSession(repo)
    .prompt('Add storage')
    .reply("We'll use SQLite because it is embedded.")
    .reply('Done.')
  repo.write('one.jsonl', repo.read(session.path))
  const facts = [
    { kind: 'decision', match: [['sqlite'], ['serverless', 'embedded']] },
    { kind: 'next', match: [['sqlite'], ['migration']] },
  ]
  repo.write('labels.json', JSON.stringify({ one: { facts } }))

  const rows = evaluate(repo).stdout.replace(/ +/g, ' ').split('\n')
  expect(rows.slice(0, 4)).toEqual([
    '2000 characters facts baton in section turns tail',
    'decision 1 100.0% 100.0% 0.0% 100.0%',
    'next 1 0.0% 0.0% 0.0% 0.0%',
    'overall 2 50.0% 50.0% 0.0% 50.0%',
  ])
})

test('eval names a transcript that is missing', () => {
  const folder = sandbox().folder('corpus')
  folder.write('labels.json', '{"gone": {"facts": []}}')
  expect(evaluate(folder)).toMatchObject({ status: 1, stderr: expect.stringContaining('gone.jsonl') })
})
