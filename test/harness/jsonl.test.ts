import fs from 'node:fs'
import { dirname } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { harnessOfTranscript } from '../../src/harness/detect.ts'
import { LIMITS } from '../../src/util/limits.ts'
import {
  entriesOf,
  fixture,
  jsonl,
  prompts,
  read,
  readPath,
  record,
  reply,
  scratchFile,
  tool,
  user,
} from './claude-records.ts'

const line = (value) => JSON.stringify(value)
const progress = () => line(record('progress', { data: { message: { type: 'user', message: { content: 'nested' } } } }))
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')

const SAVED = {
  'a BOM and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16LE': utf16,
  'UTF-16BE': (text) => utf16(text).swap16(),
  'no final newline': (text) => Buffer.from(text.trimEnd()),
  'no newline at all': (text) => Buffer.from(text.replaceAll('\n', '')),
}

test.each(Object.keys(SAVED))('reads the same with %s, at once or split anywhere', async (name) => {
  const text = `${fixture('interactive')}${jsonl(user('Ċ ਊ 你好 😀'))}`
  const bytes = SAVED[name](text)
  const expected = await read(text)
  const path = scratchFile(bytes)
  expect((await harnessOfTranscript(path)).name).toBe('claude-code')
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(bytes.length), { maxLength: 5 }), async (cuts) => {
      let previous: unknown
      for (const cut of [...cuts.sort((a, b) => a - b), bytes.length]) {
        fs.writeFileSync(path, bytes.subarray(0, cut))
        previous = await readPath(path, { previous })
      }
      expect(previous.conversation).toEqual(expected)
    }),
    { seed: 1, numRuns: 15 },
  )
})

test('skipping by bytes loses nothing: keys in another order and other spacing read the same', async () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value
  for (const text of [fixture('interactive'), fixture('headless')].map(String)) {
    const records = text.trim().split('\n')
    const spaced = records.map((one) => JSON.stringify(JSON.parse(one), null, 1).replaceAll('\n', ''))
    const reordered = records.map((one) => JSON.stringify(JSON.parse(one), reversed))
    expect(await read(spaced.join('\n'))).toEqual(await read(text))
    expect(await read(reordered.join('\n'))).toEqual(await read(text))
  }
})

test.each([
  ['two records on one line', () => `${progress()}${line(user('B'))}`, 0],
  ['a record after a torn one', () => `${progress().slice(0, 70)}${line(user('B'))}`, 1],
  ['a record after one torn at a colon', () => `{"message":${line(user('B'))}`, 1],
  [
    'a torn record that ends in a nested one',
    () => `{"data":{"type":"user","message":{"content":"X"}}\n${line(user('B'))}`,
    1,
  ],
  ['an unknown record', () => `{"type":"novel"}\n${line(user('B'))}`, 1],
  ['values that are no records', () => `null\n[1]\n\n{"type":"user"}\n${line(user('B'))}`, 3],
  ['a line over the limit', () => `${line(user('x'.repeat(LIMITS.transcriptLineBytes)))}\n${line(user('B'))}`, 1],
])('%s costs at most that record', async (_, middle, unreadable) => {
  const conversation = await read(`${line(user('A'))}\n${middle()}\n${line(user('C'))}\n{"type":"us`)
  expect(prompts(conversation)).toEqual(['A', 'B', 'C'])
  expect(conversation.unreadable).toBe(unreadable)
})

test('no JSON and no bytes make it throw or lose the next record', async () => {
  const keys = fc.constantFrom('message', 'content', 'attachment', 'toolUseResult', 'timestamp', 'usage', 'operation')
  const types = fc.constantFrom('user', 'assistant', 'system', 'attachment', 'queue-operation')
  const odd = fc.tuple(types, fc.dictionary(keys, fc.jsonValue())).map(([type, rest]) => line({ type, ...rest }))
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(odd, fc.string({ unit: 'binary' }))), async (lines) => {
      expect(prompts(await read([line(user('A')), ...lines, line(user('Z'))].join('\n')))).toContain('Z')
    }),
    { seed: 1, numRuns: 60 },
  )
})

test('reads only what is new, and starts again when the file was replaced or cut short', async () => {
  const path = scratchFile(jsonl(user('A'), user('B')))
  const previous = await readPath(path)
  fs.appendFileSync(path, jsonl(user('C')))
  expect(prompts((await readPath(path, { previous, redact: (text) => `${text}!` })).conversation)).toEqual([
    'A',
    'B',
    'C!',
  ])
  for (const texts of [['D'], ['E', 'F', 'G']]) {
    fs.writeFileSync(path, jsonl(texts.map((text) => user(text))))
    expect(prompts((await readPath(path, { previous })).conversation)).toEqual(texts)
  }
})

test('neither the conversation nor the cursor holds tool output or a secret, even one at a cut', async () => {
  const secret = `SECRET${'x'.repeat(30_000)}END`
  const records = [
    user(secret),
    tool('Bash', { command: `git commit -m ${secret}` }, 'OUTPUT\n[main 1234567] x'),
    tool('TaskCreate', { subject: secret }),
    tool('Bash', { command: `git commit -m ${secret}` })[0],
    { type: 'queue-operation', operation: 'enqueue', content: secret },
  ]
  const reading = await readPath(scratchFile(jsonl(records)), { redact: (text) => text.replaceAll(secret, '[gone]') })
  expect(line(reading)).not.toMatch(/SECRET|OUTPUT/)
  expect(entriesOf(reading.conversation, 'commit')).toEqual([{ kind: 'commit', sha: '1234567', message: '[gone]' }])
})

const work = (index) => [
  reply(`Looking ${'. '.repeat(400)}`),
  tool('Bash', { command: `make ${index}` }),
  tool('Write', { file_path: `/app/${index}.js` }),
  reply(`Finished ${index} ${'. '.repeat(400)}`),
]
const talkSize = (conversation) => line(entriesOf(conversation).filter(({ kind }) => kind !== 'edit')).length
const times = (count, make) => Array.from({ length: count }, (_, index) => jsonl(make(index))).join('')

test('a long conversation is thinned alike however it is read, and keeps its prompts and edits', async () => {
  const text = times(700, (index) => [user(`Step ${index}`), ...work(index)])
  const path = scratchFile(text.slice(0, text.length / 2))
  const previous = await readPath(path)
  fs.writeFileSync(path, text)
  const { conversation } = await readPath(path, { previous })
  expect(conversation).toEqual(await read(text))
  expect(talkSize(conversation)).toBeLessThan(420_000)
  expect([prompts(conversation).length, entriesOf(conversation, 'edit').length]).toEqual([700, 700])
  expect(conversation.turns.at(-1).entries).toHaveLength(5)
  expect(entriesOf(await read(text, { whole: true }), 'reply')).toHaveLength(1400)
})

test.each([
  ['very many turns', () => times(3000, (index) => [user(`Step ${index} ${'. '.repeat(200)}`)]), 'Step 2999'],
  ['one endless turn', () => jsonl(user('Step 0'), user('B'), user('C'), user('Go on')) + times(8000, work), 'Go on'],
])('%s stays bounded, with its first and last prompt', async (_, text, last) => {
  const { conversation, cursor } = await readPath(scratchFile(text()))
  expect(talkSize(conversation)).toBeLessThan(420_000)
  expect(line(cursor).length).toBeLessThan(30_000)
  expect(prompts(conversation)[0]).toContain('Step 0')
  expect(prompts(conversation).at(-1)).toContain(last)
})

test('edits and reports are bounded apart from the talk: every edit stays, and the oldest give up lines', async () => {
  const code = (index) => Array.from({ length: 300 }, (_, at) => `const value${index} = ${at}`).join('\n')
  const text = times(600, (index) => [
    user(`Step ${index}`),
    tool('Write', { file_path: '/app/a.js', content: code(index) }),
    tool('Agent', {}, '', { details: { agentId: 'a', content: `Report ${index} ${'. '.repeat(500)}` } }),
    reply(`Finished ${index}`),
  ])
  const path = scratchFile(text.slice(0, text.length * 0.9))
  const previous = await readPath(path)
  fs.writeFileSync(path, text)
  const { conversation } = await readPath(path, { previous })
  expect(line(conversation)).toBe(line(await read(text)))
  expect(line(conversation).length).toBeLessThan(1_750_000)
  const lengths = entriesOf(conversation, 'edit').map(({ added }) => added.length)
  expect([lengths.length, lengths[0], lengths.at(-300), entriesOf(conversation, 'reply').length]).toEqual([
    600, 20, 300, 600,
  ])
  expect(entriesOf(conversation, 'report').at(-1).text).toContain('Report 599')
})

test('tells the format past a damaged or huge first line, and says what is wrong with any other file', async () => {
  for (const first of ['\0\0{"torn', line({ note: 'x'.repeat(3_000_000) })]) {
    expect((await harnessOfTranscript(scratchFile(`${first}\n${line(user('A'))}`))).name).toBe('claude-code')
  }
  await expect(harnessOfTranscript(`${scratchFile()}x`)).rejects.toThrow('does not exist')
  await expect(harnessOfTranscript(dirname(scratchFile()))).rejects.toThrow('is a folder')
  await expect(harnessOfTranscript(scratchFile('\n'))).rejects.toThrow('is empty')
  await expect(harnessOfTranscript(scratchFile('{"a":1}\n'))).rejects.toThrow('not a transcript in a format')
})
