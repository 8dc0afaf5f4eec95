import fs from 'node:fs'
import { posix } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { parseArguments } from '../../src/commands/shell/arguments.ts'
import { settingsOfFile } from '../../src/config/file.ts'
import { SECTIONS } from '../../src/conversation/summary.ts'
import { blocksOf } from '../../src/distill/offline/blocks.ts'
import { editedFiles, relativeText } from '../../src/distill/paths.ts'
import { readCommits } from '../../src/git/commits.ts'
import { diffTrees, listTree, readObjects } from '../../src/git/read-objects.ts'
import { requireRepo } from '../../src/git/repo.ts'
import { readHistory } from '../../src/git/rewrite.ts'
import { readSettings } from '../../src/git/settings.ts'
import { withScratch } from '../../src/git/work/scratch.ts'
import { HOOK_EVENTS } from '../../src/harness/harness.ts'
import { HARNESSES } from '../../src/harness/registry.ts'
import { patchedPaths } from '../../src/harness/shared/patch.ts'
import { peekField } from '../../src/harness/shared/peek.ts'
import { salvage } from '../../src/harness/shared/salvage.ts'
import { shellCommands } from '../../src/harness/shared/shell-script.ts'
import { inTag, withoutTag } from '../../src/harness/shared/tags.ts'
import { parseNotes, parseShard } from '../../src/import/ai-dlc/history.ts'
import { parseState } from '../../src/import/ai-dlc/state.ts'
import { formatEvent, parseLog } from '../../src/memory/event.ts'
import { parseFormat } from '../../src/memory/format.ts'
import { sessionPath } from '../../src/memory/paths.ts'
import { quoted } from '../../src/memory/quote.ts'
import { formatSession, parseSession } from '../../src/memory/session-file.ts'
import { parseSince, parseUntil } from '../../src/sessions/filter.ts'
import { savedText } from '../../src/setup/files/saved-text.ts'
import { toml } from '../../src/setup/files/toml.ts'
import { decodeText } from '../../src/util/encoding.ts'
import { UsageError, UserError } from '../../src/util/errors.ts'
import { oneLine, plainText } from '../../src/util/text.ts'
import { sandbox } from '../support/sandbox.ts'

const holds = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 200 })

const SYNTAX = [
  ...'"\'\\`$(){}[]<>#*&|;:,-=/ \t\n\r\x1b\x9b\u202e\u2028é😀',
  ...['---', '## ', '- ', '<!--', '-->', '<!-- t1 user r1 -->', '<<EOF', '```', '\x1b[2J', '--json', '..'],
]
/** Thick with the syntax of every format here. */
const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...SYNTAX), fc.stringMatching(/^[a-z0-9]{1,5}$/)),
  maxLength: 15,
})
const line = text.map(oneLine).filter((one) => one !== '' && one === oneLine(one))
const slug = fc.stringMatching(/^[a-z]{1,8}$/)
const time = fc
  .date({ min: new Date('2000-01-01'), max: new Date('2099-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString())

/** The result, or undefined if it is refused with this kind of error. */
function unlessRefused(kind, parse) {
  try {
    return parse()
  } catch (error) {
    expect(error).toBeInstanceOf(kind)
    return undefined
  }
}

describe('text', () => {
  test('a file decodes alike in every encoding and line end, and settings are saved back byte for byte', () => {
    const utf16 = (saved) => Buffer.from(saved, 'utf16le')
    const encode = fc.constantFrom(Buffer.from, utf16, (saved) => utf16(saved).swap16())
    holds(text, fc.constantFrom('', '\ufeff'), fc.constantFrom('\n', '\r\n'), encode, (body, mark, end, toBytes) => {
      const content = `#${body.replaceAll('\r', '')}`
      expect(decodeText(toBytes(mark + content.replaceAll('\n', end)))).toBe(content)
    })
    holds(fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]), fc.uint8Array(), (mark, rest) => {
      const bytes = Buffer.from([...mark, ...rest])
      const saved = savedText(bytes)
      expect(saved.encode(saved.text)).toEqual(bytes)
    })
  })

  test('no text drives a terminal or leaves its quotation', () => {
    holds(text, (typed) => {
      expect(plainText(typed)).not.toMatch(/[^\P{Cc}\n\t]|[\u202e\u2028]/u)
      expect(quoted(typed)).not.toMatch(/^(?!>)|<\s*\//m)
    })
  })

  test('each block of Markdown is one line, and no plain word is lost', () => {
    const opening = fc.constantFrom('', '- ', '  * ', '1. ', '## ', '> ')
    holds(text, (markdown) => blocksOf(markdown).every((block) => !block.text.includes('\n')))
    holds(fc.array(fc.tuple(opening, slug)), (lines) => {
      const read = blocksOf(lines.map((parts) => parts.join('')).join('\n')).map((block) => block.text)
      expect(read.join(' ').match(/[a-z]+/g) ?? []).toEqual(lines.map(([, word]) => word))
    })
  })

  test('a path becomes relative to its root, and none that is kept leads out of it', () => {
    const segments = fc.array(slug, { minLength: 1, maxLength: 4 })
    holds(segments, segments, fc.constantFrom(['', '/'], ['C:', '\\']), (above, below, [drive, slash]) => {
      const [root, path] = [[drive, ...above].join(slash), below.join(slash)]
      expect(relativeText(`see ${root}${slash}${path}.`, [root])).toBe(`see ${path}.`)
    })
    holds(fc.array(fc.constantFrom('', '.', '..', 'app', 'x')), (parts) => {
      const path = `/app/${parts.join('/')}/file`
      const [, inside] = posix.normalize(path).match(/^\/app\/(.*)/) ?? []
      const climbsOverTop = posix.normalize(`.${path}`).startsWith('..')
      const kept = editedFiles([{ entries: [{ kind: 'edit', path }] }], ['/app'])
      expect(kept).toEqual(inside && !climbsOverTop ? [inside] : [])
    })
  })
})

describe('stored records', () => {
  const item = fc.record({
    section: fc.constantFrom(...SECTIONS),
    text: line,
    turn: fc.nat(9999),
    speaker: fc.constantFrom('user', 'agent'),
  })
  const session = fc.record({
    ...{ name: slug, agent: slug, startedAt: time, endedAt: time, records: fc.nat(), revision: fc.nat() },
    ...{ id: line, author: line, email: line, title: line, distiller: line, files: fc.array(line) },
    items: fc.array(item).map((items) => items.map((each, rank) => ({ ...each, rank }))),
  })

  test('a session reads back as written, and a damaged one is read or skipped', () => {
    holds(session, fc.nat(), text, (written, place, damage) => {
      const [path, file] = [sessionPath(written.name, written.startedAt), formatSession(written)]
      const read = parseSession(path, file)
      expect({ ...read, items: read.items.toSorted((a, b) => a.rank - b.rank) }).toEqual(written)
      const at = place % file.length
      expect([written.name, undefined]).toContain(parseSession(path, file.slice(0, at) + damage + file.slice(at))?.name)
    })
  })

  test('a log reads back as written, whatever lines come between', () => {
    const envelope = { id: slug, type: slug, clock: fc.nat(), time, author: line, email: line }
    holds(fc.array(fc.tuple(fc.record({ ...envelope, data: fc.record({ text }) }), text)), (entries) => {
      const log = entries.map(([event, junk]) => `${formatEvent(event)}\n${junk}\n`).join('')
      expect(parseLog('log', log)).toEqual(entries.map(([event]) => event))
    })
  })

  test('the format is found among other lines, and only where it is declared', () => {
    holds(text, fc.nat(), line, (other, format, comment) => {
      expect(parseFormat(`${other}\nformat: ${format} # ${comment}\n${other}`)).toBe(format)
      expect(parseFormat(`${other}\n# format: ${format}`)).toBeUndefined()
    })
  })
})

describe('what people type', () => {
  test('operands and values arrive as typed, and any other words are a usage error', () => {
    const command = { name: 'decide', operands: '<...text>', options: { '--why <reason>': '' }, example: '' }
    const word = fc.oneof(text, fc.constantFrom('007', '3.10', '1e3', 'true', '--why', '--', '-h'))
    holds(word, fc.array(word, { minLength: 1 }), (why, words) => {
      const args = parseArguments(command, [`--why=${why}`, '--', ...words])
      expect([args.text('why'), args.operands]).toEqual([why, words])
      for (const operand of unlessRefused(UsageError, () => parseArguments(command, words))?.operands ?? [])
        expect(words).toContain(operand)
    })
  })

  test('a time reads as itself, an age counts back, and all else is a usage error', () => {
    holds(time, fc.nat(999), fc.oneof(text, fc.stringMatching(/^\d{4}-\d\d-\d\d$/)), (iso, hours, other) => {
      const [now, day] = [Date.parse(iso), iso.slice(0, 10)]
      expect(parseSince(iso)).toBe(iso)
      expect(parseSince(day) <= iso && iso <= parseUntil(day)).toBe(true)
      expect(Date.parse(parseSince(`${hours} hours ago`, now))).toBe(now - hours * 3_600_000)
      const read = unlessRefused(UsageError, () => parseSince(other))
      if (read && other.includes('-')) expect(read.slice(0, 10)).toBe(other)
    })
  })

  test('config reads back nested or dotted, and a fault in it has a line', () => {
    holds(fc.array(text), fc.boolean(), (patterns, isNested) => {
      const file = stringify(isNested ? { redact: { patterns } } : { 'redact.patterns': patterns })
      expect(settingsOfFile(file, 'config', 'user')).toMatchObject([{ name: 'redact.patterns', value: patterns }])
    })
    holds(text, (damage) => {
      try {
        settingsOfFile(`brief:\n  ${damage}`, 'config', 'user')
      } catch (error) {
        expect(error).toBeInstanceOf(UserError)
        expect(error.message).toMatch(/^config, line \d|alias/)
      }
    })
  })

  test('in any TOML file, adding is idempotent and removing restores every byte', () => {
    const settings = [{ kind: 'toml', at: ['mcp_servers', 'baton'], value: { command: 'git-baton', args: ['mcp'] } }]
    const value = fc.oneof(line.map(JSON.stringify), fc.constant('"""\n[mcp_servers.baton]\nquoted\n"""'))
    holds(fc.dictionary(slug, fc.tuple(value, line)), fc.constantFrom('\n', '\r\n'), (tables, end) => {
      const parts = Object.entries(tables).map(([name, [held, comment]]) => `[${name}] # ${comment}\nkey = ${held}\n`)
      const before = `model = "a"\n${parts.join('\n')}`.replaceAll('\n', end)
      const added = toml.add(before, settings).text
      expect(toml.add(added, settings).text).toBe(added)
      expect(toml.remove(added, settings, before)).toBe(before)
    })
  })
})

describe('what agents write', () => {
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
      expect(patchedPaths(paths.map((path) => `*** ${verb}: ${path}\n+*** Add File: no\n`).join(''))).toEqual(paths)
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
})

describe("AI-DLC's files", () => {
  test('the stages of a state file are read whatever its description holds', () => {
    const row = fc.tuple(slug, fc.constantFrom([' ', 'pending'], ['x', 'completed'], ['?', 'awaiting-approval']))
    holds(text, fc.uniqueArray(row, { selector: ([name]) => name }), (typed, rows) => {
      const description = `Go ${typed}\n## Stage Progress\n- [x] quoted-stage`
      const listed = rows.map(([name, [box]]) => `- [${box}] ${name} — EXECUTE\n`).join('')
      const state = parseState(`- **Project**: ${description}\n- **Project Type**: new\n## Stage Progress\n${listed}`)
      expect(state.description).toBe(description)
      expect(state.rows.map((read) => [read.slug, read.state])).toEqual(rows.map(([name, [, is]]) => [name, is]))
    })
  })

  test('each entry of an audit shard and each note keeps its time, whatever it says', () => {
    holds(fc.array(fc.tuple(time, line)), (entries) => {
      const shard = entries.map(
        ([at, said]) => `## A\n**Timestamp**: ${at}\n**Event**: STARTED\n**Why**: ${said}\n---\n`,
      )
      const notes = `## Tradeoffs\n${entries.map(([at, said]) => `- ${at} — ${said}\n`).join('')}`
      const read = (events) => events.map((event) => [event.time, event.data.text.replace(/^Why: /, '')])
      expect(read(parseShard('shard', shard.join('')).events)).toEqual(entries)
      expect(read(parseNotes('stage/memory.md', notes, ''))).toEqual(entries)
    })
  })
})

test("names, contents, subjects and settings come back from real git's output", () => {
  const place = sandbox().repo()
  const repo = requireRepo(place.dir)
  const name = text.map((typed) => `${typed.replaceAll('/', '')}.f`)
  const property = fc.property(fc.dictionary(name, text, { minKeys: 1 }), line, text, (files, subject, value) => {
    const base = place.git('rev-list', '--max-parents=0', 'HEAD')
    place.git('reset', '-q', '--hard', base)
    for (const [path, content] of Object.entries(files)) place.write(path, content)
    place.git('add', '-A')
    const id = place.commit(subject)
    const paths = Object.keys(files).sort()
    const pathsOf = (changes, encoding) => changes.map(({ path }) => Buffer.from(path, encoding).toString()).sort()

    const commit = readCommits(repo, [id]).get(id)
    expect([commit.subject, commit.files.sort()]).toEqual([subject, paths])
    expect(pathsOf(diffTrees(repo, base, id), 'utf8')).toEqual(paths)
    expect(pathsOf(readHistory(repo, id, base)[0].changes, 'latin1')).toEqual(paths)
    expect(withScratch(repo, {}, (scratch) => pathsOf(scratch.changes(base, id), 'latin1'))).toEqual(paths)
    const tree = listTree(repo, id, paths)
    const blobs = paths.map((path) => tree.get(path).oid)
    expect(readObjects(repo, blobs).map(String)).toEqual(paths.map((path) => files[path]))
    // Git itself does not keep a carriage return in a value.
    place.git('config', '--', 'some.key', value.replaceAll('\r', ''))
    expect(readSettings(repo).get('some.key')).toEqual([place.must('git', ['config', '-z', 'some.key']).slice(0, -1)])
  })
  fc.assert(property, { seed: 7, numRuns: 12 })
})
