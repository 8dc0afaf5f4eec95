import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised, noteOn } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'
import { team } from '../support/team.ts'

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

test("a disproved guess is no decision in the commit's note or in a teammate's log", async () => {
  const { join } = team()
  const alice = initialised(join('Alice'))
  const session = claudeSession(alice)
    .prompt('Why is login flaky?')
    .reply("We'll use a longer cache TTL because entries expire.")
  session
    .prompt("That didn't help")
    .reply(`Two refreshes race each other. ${DECISION}`)
    .edit('login.js')
    .commit('Fix login')
  alice.git('push', '-q')
  await alice.settle()
  expect(noteOn(alice).match(/^Decision.*/gm)).toEqual([`Decision (inferred): ${DECISION}`])
  expect(join('Bob').json('log')).toMatchObject([{ text: DECISION }])
})
