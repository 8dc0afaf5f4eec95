import { expect, test } from 'vitest'
import { withoutForgotten } from '../../src/memory/forget/items.ts'
import { formatTombstone } from '../../src/memory/forget/tombstone.ts'
import { idsOfItem, itemId, textId, withItemIds } from '../../src/memory/item-ids.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const NAME = 'calm-teal-otter-1f0c9a3e'
const RETRY = 'We will use a retry limit of 3 because the gateway bans bursts.'
const turns = [
  {
    number: 1,
    entries: [
      { kind: 'prompt', text: 'Add retries to the payment client', via: 'typed' },
      { kind: 'reply', text: `The timer leaked, so we moved to a queue. ${RETRY} Nobody wants a ban.` },
    ],
  },
  { number: 2, entries: [{ kind: 'reply', text: 'Raised the retry limit to 5.' }] },
]
const item = (text, section = 'Decisions') => ({ section, text, turn: 1, speaker: 'agent', rank: 1 })
const sessionOf = (...items) => ({ name: NAME, title: 'Add retries', files: [], items })
const identified = (items, stored = []) => withItemIds(sessionOf(...items), turns, stored).items
const idOf = (one) => itemId(NAME, identified([one])[0])

const REWORDINGS = [
  item(`${RETRY} Later: Raised the retry limit to 5.`),
  item(`${RETRY} Nobody wants a ban.`),
  item('Use a retry limit of 3', 'Progress'),
  item('Retries are capped, as the gateway bans clients that send bursts'),
]

test.each(REWORDINGS)('the id comes from where it was said: $text', (reworded) => {
  expect(idOf(reworded)).toBe(idOf(item(RETRY)))
  expect(idOf(reworded)).not.toBe(idOf(item('The timer leaked.')))
})

test('the ids of places are part of the format', () => {
  expect(identified([item(RETRY), item('we moved to a queue.')]).map(({ places }) => places)).toEqual([
    ['1r0.2'],
    ['1r0.1'],
  ])
})

test('items from one sentence, and items that nobody said, each have an id of their own', () => {
  const items = [item(RETRY), item('The gateway bans bursts'), item('Edited: a.js', 'Context'), item('Zzz')]
  const first = identified(items)
  expect(new Set(first.map((one) => itemId(NAME, one))).size).toBe(4)
  expect(identified(items.toReversed(), first)).toEqual(first.toReversed())
})

test.each(REWORDINGS)('an id that an older release gave is kept, and its tombstone holds: $text', (reworded) => {
  const released = textId(NAME, RETRY)
  const [next] = identified([reworded], [item(RETRY)])
  expect(itemId(NAME, next)).toBe(released)
  expect(idsOfItem(NAME, identified([reworded], identified([item(RETRY)]))[0])).toContain(released)

  const tombstone = formatTombstone({ id: released, session: NAME, purged: true })
  const memory = {
    forgotten: () => new Set([released]),
    readAll: () => new Map([[`forgotten/${released}`, tombstone]]),
  }
  const left = withoutForgotten(sessionOf(reworded, item('The timer leaked.', 'Dead ends')), turns, memory)
  expect(left.items.map(({ text }) => text)).toEqual(['The timer leaked.'])
})

test('a superseded decision stays superseded when a later turn rewords it, and another clone derives its id', () => {
  const box = sandbox()
  const app = box.repo()
  const session = claudeSession(app).prompt('Add retries to the payment client').edit('pay.js').reply(RETRY)
  app.baton('capture', session.path)
  const [{ id, session: name }] = app.json('log')
  app.baton('decide', 'Never retry', '--why', 'payments may double', '--supersedes', id)
  session.prompt('Make it five').edit('pay.js').reply('Raised the retry limit to 5.')
  app.baton('capture', session.path)
  expect(app.json('log').find(({ text }) => text.includes('limit of 3'))).toMatchObject({ id, state: 'superseded' })
  // An older release looks for the id of the wording.
  expect(app.events().find(({ data }) => data.supersedes).data.supersedes).toBe(textId(name, RETRY))

  const { items } = app.json('show', name)
  expect(new Set(items.map((each) => each.id)).size).toBe(items.length)
  app.git('update-ref', '-d', 'refs/baton/memory')
  app.baton('capture', session.path)
  expect(app.json('show', name).items.find(({ text }) => text.includes('limit of 3')).id).toBe(id)
})
