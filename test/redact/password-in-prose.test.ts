import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised } from '../support/linked.ts'
import { team } from '../support/team.ts'

const KEPT = [
  '9f3a7c1e5b8d20469f3a7c1e5b8d20469f3a7c1e',
  '550e8400-e29b-41d4-a716-446655440000',
  'apiKey == ""',
  '<TOKEN>',
]

test('secrets reach no git object, and what only looks like one is stored', async () => {
  const { origin, join } = team()
  const repo = initialised(join('Alice'))
  repo.write('.baton.yaml', 'redact:\n  patterns: ["ACME-\\\\d+"]\n')
  const session = claudeSession(repo)
    .prompt('Fix the login of ACME-4711. The password is hunter2. <private>My salary is plumcake.</private>')
    .reply('Decision: connect to postgres://app:urlsecret9@db/app because it is closest.')
    .prompt('Always set DB_PASSWORD=envsecret and send {"apiKey": "jsonsecret"} with each request.')
    .reply(
      `I decided to revert commit ${KEPT[0]} for user ${KEPT[1]}. We'll use \`${KEPT[2]}\` because ${KEPT[3]} is optional.`,
    )
  session.commit('Fix the login')
  repo.git('push', '-q')
  await repo.settle()

  const stored = origin.allObjects()
  expect(stored + repo.allObjects()).not.toMatch(/4711\.|hunter2|plumcake|urlsecret|envsecret|jsonsecret/)
  for (const text of [
    ...KEPT,
    'The password is [REDACTED]',
    'postgres://app:[REDACTED]@db/app',
    'DB_PASSWORD=[REDACTED]',
  ]) {
    expect(stored).toContain(text)
  }
})
