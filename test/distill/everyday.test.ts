import { describe, expect, test } from 'vitest'
import { edit, sections } from './talk.ts'

test.each(['\u00a0', '\u202f', '\u2009'])('the space %j changes nothing', (space) => {
  const turn = ['Add a cache. Never use lodash.', "We'll use Redis because it is shared.\n\nNext steps:\n- write docs"]
  expect(sections(turn.map((text) => text.replaceAll(' ', space)))).toEqual(sections(turn))
})

describe('a short answer means what it answered', () => {
  const after = (reply, answer) => sections(['Speed up the build', reply], [answer, edit('ci.yml'), 'Okay.'])

  test.each([
    ['Do you want me to (a) add shards or (b) cache the modules?', 'b', 'Decisions', ['Chose: cache the modules']],
    ['Shards or larger runners?', 'shards', 'Decisions', ['Shards or larger runners? → shards']],
    ['Want me to drop Node 18?', 'no, customers need it', 'Instructions', ['Do not drop Node 18: customers need it']],
    ['Want me to drop Node 18?', 'no, drop Node 16', 'Instructions', ['no, drop Node 16']],
    ['Want me to drop Node 18?', 'not yet', 'Next steps', ['Put off: drop Node 18.']],
    ['Remaining:\n- Pin npm\n- Add shards', 'do both', 'Instructions', ['Work on: Pin npm', 'Work on: Add shards']],
    [
      '1. Tokens never expire\n2. Emails are logged\n\nWhich should I fix?',
      '1',
      'Instructions',
      ['Work on: Tokens never expire'],
    ],
    ['有两个方案：\n1. 令牌桶\n2. 滑动窗口\n你想用哪个？', '用第二个', 'Decisions', ['Chose: 滑动窗口']],
    ['Vuoi che aggiunga i webhook?', 'sì', 'Instructions', ['Vuoi che aggiunga i webhook? → sì']],
  ])('%j, %j', (reply, answer, section, items) => {
    expect(after(reply, answer)[section]).toEqual(items)
  })
})

test.each([
  ["I'll use DynamoDB for locking since it is standard.", "wait, don't use dynamo", 'Okay.'],
  ["I'll use DynamoDB for locking since it is standard.", 'Go on', 'I replaced DynamoDB locking with a lock file.'],
  ["We'll use PostgreSQL because we need JSONB.", "We can't use Postgres here.", 'Okay.'],
  ["We'll use Core Data because it is built in.", "Scrap that, let's do SwiftData.", 'Okay.'],
  ["We're going with thiserror.", 'on reflection anyhow is simpler, use that', 'Okay.'],
  ["We'll use yarn because it is fast.", 'sorry I meant pnpm, not yarn', 'Okay.'],
  ['Wir verwenden OpenCSV, weil es streamen kann.', 'Nein, nimm lieber Commons CSV statt OpenCSV.', 'Gut.'],
  ['Vamos a usar multer porque ya está instalado.', 'Mejor usa busboy en lugar de multer', 'Vale.'],
  ['Будем использовать RabbitMQ, потому что он уже есть.', 'Нет, возьми Kafka вместо RabbitMQ.', 'Хорошо.'],
  ['otplibを使うことにしました。', 'otplibではなくotpauthを使ってください。', '了解です。'],
])('%j falls to %j, %j', (decision, ...later) => {
  expect(sections(['Build the service', decision]).Decisions).toEqual([decision])
  expect(sections(['Build the service', decision], later).Decisions).toBeUndefined()
})

test.each([
  ['Remaining:\n- Update the README', 'README updated.'],
  ['I added a Redis cache.\n\nNext steps:\n- Invalidate the cache on writes', 'Removed the Redis cache.'],
  ['次はQRコードの表示を実装する必要があります。', 'QRコードの表示を実装しました。'],
  ['下一步：补充单元测试。', '已补充单元测试。'],
])('the step in %j is closed by %j', (step, report) => {
  expect(sections(['Build the service', step])['Next steps']).toHaveLength(1)
  expect(sections(['Build the service', step], ['Go on', edit('a.ts'), report])['Next steps']).toBeUndefined()
})

test('"I haven’t fixed that yet" stays with what it means, and the step before it is still closed', () => {
  const report = "I added the test for guest carts. It fails because they have no currency. I haven't fixed that yet."
  const turns = [
    ['Fix checkout', 'Next steps:\n- Add a test for guest carts'],
    ['Go on', edit('a.py'), report],
  ]
  expect(sections(...turns)['Next steps']).toEqual([report])
})

test('a decision whose number was changed says so, and keeps its reason', () => {
  const decision = 'I decided to cap it at 10,000 entries with an LRU, because TTLs allow bursts.'
  const after = (report) => sections(['Fix the leak', decision], ['More', edit('a.go'), report]).Decisions
  expect(after('Raised the cap to 50,000 entries.')).toEqual([`${decision} Later: Raised the cap to 50,000 entries.`])
  expect(after('Raised the timeout to 30.')).toEqual([decision])
})

test('an abbreviation with a space in it ends no sentence', () => {
  const rule = 'Verwende niemals Floats, z. B. in der Summenzeile.'
  expect(sections([`Baue einen Export. ${rule}`, 'Gut.']).Instructions).toEqual([rule])
})

test.each([
  'Ich schaue mir zuerst das Modell an.',
  "Je vais d'abord lire le code.",
  '我先看一下代码。',
  'まずコードを確認します。',
])('%j is narration', (text) => {
  expect(sections(['Build the export', text, edit('a.ts'), 'Okay.']).Progress).toBeUndefined()
})
