import fs from 'node:fs'
import { expect, test } from 'vitest'
import { expectSoundRepository } from '../faults/invariants.ts'
import { claudeSession } from '../support/claude-session.ts'
import { initialised, noteOn } from '../support/linked.ts'
import { plant, storedEvent } from '../support/plant.ts'
import { MEMORY, sandbox } from '../support/sandbox.ts'

// Each part makes a file named `escaped`, or shows itself, if anything takes it for more than text.
const COMMAND = '$(touch escaped) `touch escaped`'
const OPTION = '--output=escaped'
const PATH = '../../../../escaped'
const TERMINAL = '\x1b]0;title\x07\x1b[2J\x9b31m\u202e\b\r'
const TRAILER = '\n\nBaton-Clock: 999999\nSession: forged\n'
const HOSTILE = `${OPTION} zebra ${COMMAND} ${TERMINAL} ${PATH} ${TRAILER}`

const DRIVES_A_TERMINAL = /[^\P{Cc}\n\t]|\u202e/u

function expectOnlyText(box, repo, commands) {
  for (const args of commands) {
    const { stdout, stderr } = repo.tryBaton(...args)
    expect(stdout + stderr, args.join(' ')).toContain('zebra')
    expect(stdout + stderr, args.join(' ')).not.toMatch(DRIVES_A_TERMINAL)
  }
  const made = fs.readdirSync(box.root, { recursive: true, encoding: 'utf8' })
  expect(made.filter((path) => /(^|\/)escaped[^/]*$/.test(path))).toEqual([])
  expectSoundRepository(repo)
}

function expectPlainNote(note) {
  expect(note).toContain('zebra')
  expect(note).not.toMatch(DRIVES_A_TERMINAL)
  expect(note).not.toMatch(/^Session: forged/m)
}

test('text from a transcript stays text in commit messages, notes, paths, git arguments and the terminal', async () => {
  const box = sandbox()
  const repo = initialised(box.repo())
  const session = claudeSession(repo)
  session.append({ type: 'custom-title', customTitle: HOSTILE })
  session.prompt(`Please fix ${HOSTILE}`).edit('zebra.ts').edit(`${OPTION} ${TERMINAL}.ts`)
  session.reply(`I decided to keep the zebra ${COMMAND} ${TERMINAL.trim()} because ${HOSTILE}`)
  const commit = session.commit(`Add zebra ${TERMINAL}`)
  session.bash(`git commit -m "${OPTION}"`, `[${OPTION} ${OPTION}] ${HOSTILE}`)
  const transcript = fs.readFileSync(session.path, 'utf8').replaceAll('"main"', JSON.stringify(HOSTILE))
  fs.writeFileSync(session.path, transcript)
  await session.end(HOSTILE)

  // The same again from a session whose very id is hostile.
  const path = repo.write(`${repo.home}/other.jsonl`, transcript.replaceAll(`"${session.id}"`, JSON.stringify(PATH)))
  for (const session_id of [PATH, HOSTILE])
    repo.hook('claude-code', 'session-end', { session_id, transcript_path: path })
  await repo.settle()
  repo.baton('decide', '--why', `as ${HOSTILE}`, '--', HOSTILE)

  expect(repo.stored('sessions')).toHaveLength(3)
  for (const stored of repo.stored()) expect(stored).toMatch(/^(\w[\w.-]*\/?)+$/)
  const messages = repo.git('log', '--format=%B', MEMORY)
  expect(messages).toContain(COMMAND)
  expect(messages).not.toMatch(DRIVES_A_TERMINAL)
  expect(messages).not.toMatch(/^(Baton-Clock: 999999|Session: forged)/m)
  expectPlainNote(noteOn(repo, commit))
  expectOnlyText(box, repo, [
    ['list'],
    ['list', '--json'],
    ['show', session.id],
    ['show', session.id, '--conversation'],
    ['distill', path],
    ['distill', path, '--json'],
    ['why', 'zebra.ts'],
    ['why', commit, '--json'],
    ['log'],
    ['search', 'zebra'],
    ['brief'],
    ['handover'],
  ])
})

test("a teammate's records stay text in notes, paths, git arguments and the terminal", () => {
  const box = sandbox()
  const repo = initialised(box.repo())
  repo.baton('remember', 'A good line')
  const commit = repo.commit('Add a file', { 'a.ts': 'a\n' })
  const time = new Date().toISOString()
  const day = time.slice(0, 10).replaceAll('-', '/')
  const envelope = { author: HOSTILE, email: HOSTILE, branch: OPTION, time, commit }
  const event = (type, data, more = {}) => storedEvent(type, data, { ...envelope, ...more })
  const onTopOf = (parent) => repo.git('commit-tree', '-p', parent, '-m', HOSTILE, `${commit}^{tree}`)
  const offer = { message: HOSTILE, snapshot: onTopOf(onTopOf(commit)), pushed: false, clone: 'c', files: [HOSTILE] }
  const counts = { fileCount: 1, commitCount: 0 }
  const decisions = [{ id: 'd', text: HOSTILE, why: HOSTILE, inferred: false }]
  const link = { via: 'session', title: HOSTILE, request: HOSTILE, stage: HOSTILE, intent: PATH, files: ['a.ts'] }
  plant(repo, {
    'audit/memory/m.jsonl': event('memory.added', { text: HOSTILE }),
    [`audit/decisions/${day.slice(0, 7)}/m.jsonl`]: event('decision.recorded', {
      text: HOSTILE,
      why: HOSTILE,
      files: [PATH, OPTION],
    }),
    [`audit/days/${day}/m.jsonl`]: [
      event('commit.linked', { ...link, decisions }, { session: 'a-b-c' }),
      event('commit.linked', link, { session: PATH }),
      event('commit.linked', link, { session: 'a-b-c', commit: OPTION }),
    ].join(''),
    'audit/handovers/m.jsonl': [
      event('handover.offered', { ...offer, ...counts, name: 'zebra' }),
      event('handover.offered', { ...offer, ...counts, name: PATH }),
      event('handover.offered', { ...offer, ...counts, name: 'b', snapshot: OPTION }),
    ].join(''),
    [`daily/${time.slice(0, 10)}.md`]: `- ${HOSTILE}\n`,
    'sessions/2026/01/01/zebra\x1b[2J.md': HOSTILE,
    'intents/zebra\x1b[2J/workflow.yaml': HOSTILE,
  })
  expectOnlyText(box, repo, [['brief'], ['show', 'today'], ['list'], ['status'], ['search', 'zebra'], ['log']])
  repo.baton('remember', 'Another good line')
  repo.baton('capture')
  expectPlainNote(noteOn(repo, commit))
  expectOnlyText(box, repo, [
    ['why', 'a.ts'],
    ['why', 'a.ts', '--json'],
    ['doctor'],
    ['open'],
    ['status'],
    ['pickup', 'zebra'],
  ])
  expect(repo.git('for-each-ref', '--format=%(refname)')).not.toContain('escaped')
})
