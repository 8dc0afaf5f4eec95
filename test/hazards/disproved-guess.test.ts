import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const DECISION = 'I decided to use a mutex because two refreshes overlap.'

test.each([
  ['I think the cache expires early.', 'Look again', 'Two refreshes race each other.'],
  ['The root cause is the cache.', 'Are you sure?', 'The cache was not the cause.'],
  ['The problem is the cache expiring.', 'Look again', 'I checked, and the cache is fine.'],
  ['This is caused by the cache.', 'Look again', 'The real problem is a race.'],
  ["We'll use a longer cache TTL because entries expire.", "That didn't help", 'Two refreshes race each other.'],
])('the guess %j is at most a dead end', (guess, doubt, disproof) => {
  const repo = sandbox().repo()
  const session = claudeSession(repo)
    .prompt('Why is login flaky?')
    .reply(guess)
    .prompt(doubt)
    .reply(`${disproof} ${DECISION}`)

  const { items } = repo.json('distill', session.path)
  expect(items.filter(({ text, section }) => text.includes(guess) && section !== 'Dead ends')).toEqual([])
  expect(items.filter(({ section }) => section === 'Decisions').map(({ text }) => text)).toEqual([DECISION])
})
