import { crc32 } from 'node:zlib'
import { expect, test } from 'vitest'
import { indexOf } from '../../scripts/eval/recall-index.ts'
import { indexed } from '../../src/recall/index/build.ts'
import { mayHaveSubject } from '../../src/recall/index/common-words.ts'
import { FULL_SUBSTANCE } from '../../src/recall/index/entry.ts'
import { INDEX_NAME } from '../../src/recall/index/store.ts'
import SUBSTANCE from '../../src/recall/index/substance.json' with { type: 'json' }
import { substanceOf } from '../../src/recall/index/substance.ts'
import { forPrompt } from '../../src/recall/select/for-prompt.ts'
import { hasSubject, questionOf } from '../../src/recall/select/question.ts'

/** The names of the sessions that are recalled, the best first. */
function recalled(sessions, prompt, { isAsked, ...situation } = {}) {
  const entries = Object.entries(sessions).map(
    ([name, { texts = [RETRY], section = 'Progress', speaker = 'agent', ...fields }]) => ({
      ...{ name, distiller: 'offline', title: '', endedAt: '2025-03-30T00:00:00Z', files: [], ...fields },
      items: texts.map((text, at) => ({ section, speaker, text, turn: 1, rank: at + 1 })),
    }),
  )
  const index = indexOf(entries.map((entry) => indexed(entry)))
  const found = forPrompt(
    index,
    questionOf(prompt),
    { files: [], briefed: [], isLeftOut: () => false, ...situation },
    isAsked,
  )
  return found.map(({ entry }) => entry.name)
}

const RETRY = 'Uploads go through `retryUpload`, which backs off for a minute after the third refusal.'
const PRICES = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`s${at}`, { texts: ['Prices are cents.'] }]))

test.each([
  ['on this branch', { branch: 'uploads' }, { branch: 'uploads' }],
  ['on a file that was touched', { files: ['upload.ts'] }, { files: ['upload.ts'] }],
  ['newer, however long ago that was', { endedAt: '2025-03-30T00:00:00Z' }, {}],
])('of two like findings, the one %s comes first', (_why, fields, situation) => {
  const old = { endedAt: '2025-01-01T00:00:00Z' }
  expect(recalled({ other: old, closer: { ...old, ...fields } }, 'Change retry_upload', situation)).toEqual([
    'closer',
    'other',
  ])
})

test('a word that most sessions have is no reason to speak, and a rare one in any script is', () => {
  const texts = ['The checkpoint session is saved.']
  const sessions = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`s${at}`, { texts }]))
  const all = { ...sessions, japanese: { texts: ['記事の見出し画像は自動生成しない方針にした'] } }
  expect(recalled(all, 'Rename the checkpoint session')).toEqual([])
  expect(recalled(all, '記事の画像を自動生成したい')).toEqual(['japanese'])
})

test.each([
  'yes',
  'commit this and open a PR',
  '/review',
  'fix the failing tests, please',
  'see https://example.com/a/b',
])('"%s" is not looked up', (prompt) => expect(hasSubject(questionOf(prompt))).toBe(false))

test('the quick look passes over an errand, and not over a file whose name is made of common words', () => {
  const prompts = ['Yes, commit and push.', 'fix main.go', 'fix user.h.']
  expect(prompts.map(mayHaveSubject)).toEqual([false, true, true])
})

test('one rare word is enough where it is most of the prompt, and not among many that nobody has used', () => {
  const sessions = {
    paths: { texts: ['Paths were joined to the CWD.', 'The CWD is a subfolder.', 'Use the root, not the CWD.'] },
  }
  expect(recalled(sessions, 'fix the CWD bug')).toContain('paths')
  expect(recalled(sessions, 'print the CWD in a purple banner above the weather forecast')).toEqual([])
})

test('in a short history an ordinary word is rare by chance, and a name from the code is not', () => {
  const sessions = { logs: { texts: ['The token had the wrong scope, so `shipLogs` logged a refusal every second.'] } }
  expect(recalled(sessions, 'is the mail integration already logged and scoped?')).toEqual([])
  expect(recalled(sessions, 'is shipLogs part of the mail integration?')).toEqual(['logs'])
})

test('words that more sessions have are enough at a first prompt than once the session is under way', () => {
  const text = 'The stale lock warning now shows only once, because repeating it hid the real error.'
  const among = (length) => Object.fromEntries(Array.from({ length }, (_, at) => [at, { title: text, texts: [text] }]))
  const prompt = 'when is the stale lock warning shown?'
  const counts = Array.from({ length: 40 }, (_, at) => at + 1)
  const mostWhen = (isUnderWay) =>
    counts.findLast((count) => recalled({ ...PRICES, ...among(count) }, prompt, { isUnderWay }).length > 0)
  expect(mostWhen(false)).toBeGreaterThan(mostWhen(true))
})

test('a few rare words of a long prompt bring no finding from a session that is about something else, unless it is on this branch', () => {
  const sessions = {
    ...PRICES,
    hooks: { texts: ['The policy enforcement scripts survive a clone.'] },
  }
  expect(recalled(sessions, 'do the policy enforcement scripts survive?')).toEqual(['hooks'])
  const prompt =
    'the palette finds no session titled policy enforcement scripts in the sidebar, the drawer, the toolbar, the banner, the footer, the modal, the carousel, the wizard, the calendar, the tooltip, the avatar or the spinner'
  expect(recalled(sessions, prompt, { branch: 'palette' })).toEqual([])
  const onBranch = { ...sessions, hooks: { ...sessions.hooks, branch: 'palette' } }
  expect(recalled(onBranch, prompt, { branch: 'palette' })).toEqual(['hooks'])
})

const LOG = Array.from({ length: 300 }, (_, at) => `at frame${at} (vendor)`).join('\n')

test('what is asked before or after a long paste counts, and what only lies within it does not', () => {
  const sessions = { ...PRICES, uploads: { title: 'Back off after refused uploads' } }
  const request = 'why do uploads back off for a minute after the third refusal?'
  expect(recalled(sessions, `${request}\n${LOG}`)).toEqual(['uploads'])
  expect(questionOf(`${LOG}\n${request}`).sought.map(({ typed }) => typed)).toContain('refusal')
  expect(recalled(sessions, `${LOG.slice(0, 600)}\n${request}\n${LOG}`)).toEqual([])
})

test('a dead end is told on words that would not bring a finding', () => {
  const texts = ['Tried Redis as the broker, but it lost jobs at a restart.']
  const prompt =
    'I want to speed up background processing. What about switching the broker to Redis for better throughput?'
  const told = (section) => recalled({ ...PRICES, queue: { texts, section } }, prompt, { isUnderWay: true })
  expect([told('Dead ends'), told('Progress')]).toEqual([['queue'], []])
})

test('an error code alone is enough at a first prompt', () => {
  const sessions = { ...PRICES, s3: { texts: ['ECONNRESET from S3 came from the keep-alive agent.'] } }
  expect(recalled(sessions, 'I get ECONNRESET')).toEqual(['s3'])
})

test('a report of the moment and a retelling of the request are no findings', () => {
  const texts = ['Done: Add `retryUpload` with a back-off', 'The user wants `retryUpload` to back off.', RETRY]
  expect(texts.map((text) => recalled({ one: { texts: [text] } }, 'Change retry_upload').length)).toEqual([0, 0, 1])
})

test.each([
  ['`verifyLogin` checks passwords with bcrypt, which cuts them at 72 bytes.', 'Change verifyLogin'],
  ['The calendar tests pass only with TZ=UTC, because `parseDay` uses local midnight.', 'Change parseDay'],
])('"%s" is no report of the moment', (text, prompt) => {
  expect(recalled({ one: { texts: [text] } }, prompt)).toEqual(['one'])
})

test.each([
  ['Switch the job queue broker to Redis', 'Tried Redis as the job queue broker, and lost jobs.', 'Dead ends'],
  ['调大数据库连接池', '数据库连接池不能超过二十', 'Progress'],
])('"%s" still recalls after users have said it twice', (prompt, text, section) => {
  const said = { texts: [prompt], speaker: 'user', section: 'Goal' }
  const known = { title: text, texts: [text], section }
  expect(recalled({ ...PRICES, first: said, second: said, known }, prompt)).toEqual(['known'])
})

test('someone who asks gets a weak match that the hook keeps to itself', () => {
  const texts = [
    ...Array.from({ length: 44 }, () => 'Prices are cents.'),
    'The webhook is signed with the tenant secret.',
  ]
  const told = (isAsked) => recalled({ ...PRICES, long: { texts } }, 'how are webhooks authenticated?', { isAsked })
  expect([told(true), told(false)]).toEqual([['long'], []])
})

const BACK_OFF = 'why do refused uploads back off?'

test('a line with something to say comes before a report that shares the same words', () => {
  const lesson = 'Refused uploads back off for a minute, because the gateway bans a client that retries sooner.'
  const report = 'Pushed 3f9a2c1 to PR #41, so you can review how refused uploads back off whenever you are ready.'
  const asked = recalled({ report: { texts: [report] }, lesson: { texts: [lesson] } }, BACK_OFF, { isAsked: true })
  expect(asked[0]).toBe('lesson')
  expect(substanceOf({ section: 'Progress', speaker: 'agent', text: lesson })).toBeGreaterThan(
    2 * substanceOf({ section: 'Progress', speaker: 'agent', text: report }),
  )
})

test('what a plan only proposed is not recalled, nor is a list of edited files', () => {
  const texts = [`Plan: ${RETRY}`, 'Edited: src/retryUpload.ts']
  expect(recalled({ one: { texts, section: 'Context' } }, 'Change retry_upload')).toEqual([])
})

test('of two like findings, the one whose session was in the brief comes first', () => {
  const prompt = 'why do uploads back off for a minute after the third refusal?'
  expect(recalled({ ...PRICES, other: {}, closer: {} }, prompt, { briefed: ['closer'] })).toEqual(['closer', 'other'])
})

test('once a session is under way, a name from the code needs another word beside it', () => {
  const told = (prompt) => recalled({ one: {} }, prompt, { isUnderWay: true })
  expect([told('Change retryUpload'), told('Why does retryUpload wait a minute?')]).toEqual([[], ['one']])
})

test.each([
  ['Decisions', 'The cache is in SQLite instead of Redis, so that it needs no server.', 'should we use Redis?'],
  ['Dead ends', 'I tried batching the deliveries, and the provider refused them.', 'try batching'],
  [
    'Dead ends',
    'Did not solve it: I updated the configuration of the pool and raised the keepalive.',
    'change the keepalive',
  ],
  ['Dead ends', 'Polling did not work, so I reverted it.', 'what about polling?'],
  ['Dead ends', 'Memoizing broke the invoice totals, so I reverted it.', 'try memoizing'],
  ['Dead ends', 'Sharding caused deadlocks under load.', 'try sharding'],
  ['Dead ends', 'Шардирование не сработало из-за блокировок.', 'попробуй шардирование'],
  ['Dead ends', 'Polling did not work, because the gateway caches each answer.', 'what about polling?'],
])('under %s, "%s" is told to one who says "%s"', (section, text, prompt) => {
  const told = (prompt) => recalled({ ...PRICES, old: { texts: [text], section } }, prompt, { isUnderWay: true })
  expect([told(prompt), told(`${prompt} The logo, the banner and the footer are all askew.`)]).toEqual([['old'], []])
})

test('a remark that was taken for a dead end warns of nothing, unless a model wrote it', () => {
  const remark = { texts: ['The squad rows are deleted last, which breaks the cycle.'], section: 'Dead ends' }
  const told = (distiller) => recalled({ ...PRICES, old: { ...remark, distiller } }, 'do it as a squad')
  expect([told('offline'), told('haiku')]).toEqual([[], ['old']])
})

test('a line in another script has the middle substance, with a path in it or without', () => {
  const texts = [
    '数据库连接池不能超过二十',
    '连接池的大小写在config.json里，不能超过二十',
    'Пул не может быть больше двадцати.',
  ]
  const substance = texts.map((text) => substanceOf({ section: 'Progress', speaker: 'agent', text }))
  expect(substance).toEqual(texts.map(() => FULL_SUBSTANCE / 2))
})

test('a decision is told on two ordinary words that are nearly all of the prompt', () => {
  const texts = ['Amounts are stored as whole cents.']
  const told = (section) => recalled({ one: { texts, section } }, 'How do we store amounts?', { isUnderWay: true })
  expect([told('Decisions'), told('Progress')]).toEqual([['one'], []])
})

test('of two like findings from long ago, the newer comes first', () => {
  const sessions = { ...PRICES, older: { endedAt: '2024-01-01T00:00:00Z' }, newer: { endedAt: '2024-06-01T00:00:00Z' } }
  expect(recalled(sessions, 'why do uploads back off for a minute after the third refusal?')).toEqual([
    'newer',
    'older',
  ])
})

test('new weights for substance come with a new name for the index, so that saved scores are not mixed with new ones', () => {
  expect([INDEX_NAME, crc32(JSON.stringify(SUBSTANCE))]).toEqual(['recall-2', 810905257])
})
