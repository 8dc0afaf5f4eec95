import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { HOOK_EVENTS } from '../../src/harness/harness.ts'
import { HARNESSES } from '../../src/harness/registry.ts'
import { pathsInPatch } from '../../src/harness/shared/changes.ts'
import { peekField } from '../../src/harness/shared/peek.ts'
import { salvage } from '../../src/harness/shared/salvage.ts'
import { shellCommands } from '../../src/harness/shared/shell-script.ts'
import { inTag, withoutTag } from '../../src/harness/shared/tags.ts'
import { UserError } from '../../src/util/errors.ts'
import { holds, line, slug, text, unlessRefused } from '../support/arbitraries.ts'
import { sandbox } from '../support/sandbox.ts'

test('quoted words come back from a script, whatever follows it', () => {
  const quote = fc.constantFrom(
    (word) => `'${word.replaceAll("'", "'\\''")}'`,
    (word) => `"${word.replace(/["\\$`]/g, '\\$&')}"`,
  )
  const commands = fc.array(fc.array(text, { minLength: 1, maxLength: 4 }), { maxLength: 4 })
  holds(commands, quote, fc.constantFrom(' && ', ';', '\n', ' | '), text, (lists, quoting, joint, other) => {
    const script = lists.map((words) => words.map(quoting).join(' ')).join(joint)
    expect(shellCommands(script).map(({ words }) => words)).toEqual(lists)
    const followed = shellCommands(`${script}\n${other}`).slice(0, lists.length)
    expect(followed.map(({ words }) => words)).toEqual(lists)
  })
})

test('records that were run together, or that follow a torn one, are saved', () => {
  const record = fc.record({ type: slug, text })
  holds(fc.array(record), fc.array(record), (before, after) => {
    const [head, tail] = [before, after].map((records) => records.map((each) => JSON.stringify(each)).join(''))
    expect(salvage(Buffer.from(`${head}{"text":"tor${tail}`))).toEqual({
      records: [...before, ...after],
      damaged: true,
    })
  })
})

test('a patch gives its paths and none that its content quotes, and a tag gives its content', () => {
  holds(fc.array(line), fc.constantFrom('Add File', 'Update File', 'Move to'), (paths, verb) => {
    expect(pathsInPatch(paths.map((path) => `*** ${verb}: ${path}\n+*** Add File: no\n`).join(''))).toEqual(paths)
  })
  holds(text, text, text, (before, inside, after) => {
    const said = `${before}<own_tag>${inside}</own_tag>${after}`
    expect([inTag(said, 'own_tag'), withoutTag(said, 'own_tag')]).toEqual([inside.trim(), before + after])
  })
})

test('a field is found at the head of a transcript, and not inside a string', () => {
  const path = sandbox().folder('head').path('transcript')
  holds(line, (cwd) => {
    fs.writeFileSync(path, JSON.stringify({ text: '"cwd":"/quoted"', cwd }))
    expect(peekField(path, fs.statSync(path).size, 'cwd')).toBe(cwd)
  })
})

test.each(HARNESSES)("any payload gives $name's hook only text for its session and paths", (harness) => {
  const key = fc.constantFrom(
    ...['session_id', 'sessionId', 'conversation_id', 'conversationId', 'transcript_path', 'transcriptPath'],
    ...['cwd', 'workspace_roots', 'workspacePaths', 'source', 'reason', 'prompt'],
  )
  const payload = fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.oneof(text, fc.jsonValue({ maxDepth: 1 }))))
  holds(fc.constantFrom(...HOOK_EVENTS), payload, (event, sent) => {
    const input = unlessRefused(UserError, () => harness.parsePayload(event, sent, { HOME: '/nowhere' }))
    for (const field of ['sessionId', 'transcript', 'cwd']) expect(input?.[field] ?? '').toBeTypeOf('string')
  })
})
