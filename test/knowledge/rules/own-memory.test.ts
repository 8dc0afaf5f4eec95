import { expect, test } from 'vitest'
import { alicesTeam, reachable } from '../../support/team.ts'
import { rulesOf } from './support.ts'

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`

test("the agents' own notes on this project are offered, redacted, as they change, and personal ones stay so", () => {
  const { origin, alice } = alicesTeam()
  const claude = `${alice.home}/.claude/projects/${alice.dir.replace(/[^a-zA-Z0-9]/g, '-')}/memory`
  const fact = (name, type, body) =>
    alice.write(`${claude}/${name}.md`, `---\nname: ${name}\n${type}\n---\n\n${body}\n`)
  const testing = (body) => fact('testing', 'metadata:\n  type: feedback', body)
  testing('Test against a real [[database]].\n\n**Why:** mocks hid a bug.')
  fact('ci', 'description: CI: how\ntype: reference', `CI at ${alice.dir}/ci uses ${TOKEN}`)
  fact('role', 'type: user', 'Is new to Rust.')
  fact('odd', 'type: musing', 'Likes long walks.')
  alice.write(`${claude}/MEMORY.md`, '# Index\n- [Testing](testing.md) — real database\n')
  alice.write(`${claude}/broken.md`, Buffer.from([0, 255, 1]))
  const group = (folders, body) =>
    `# Task Group: x\nscope: y\napplies_to: cwd=${folders}; reuse_rule=always\n\n${body}\n`
  const ours =
    '## Task 1: z\n### keywords\n- a, b\n## User preferences\n- Wants terse replies [Task 1]\n## Reusable knowledge\n- Seed before testing [Task 1][Task 2]'
  alice.write(
    `${alice.home}/.codex/memories/MEMORY.md`,
    group(`${alice.dir}-other`, '## Reusable knowledge\n- Of another project') +
      group(`/x and cwd=${alice.dir}/src`, ours),
  )
  alice.write(`${alice.home}/.gemini/tmp/app/.project_root`, alice.dir)
  alice.write(`${alice.home}/.gemini/tmp/app/memory/MEMORY.md`, '- Staging resets on Monday\n')
  alice.write(`${alice.home}/.gemini/GEMINI.md`, '## Gemini Added Memories\n- My name is Al\n')
  const files = () => alice.must('sh', ['-c', 'cd; find .claude .codex .gemini -type f -exec cksum {} + | sort'])
  const before = files()

  expect(alice.tryBaton('rules').stderr).toMatch(/Skipped .*broken\.md/)
  const offered = rulesOf(alice)
  expect(offered.map(({ scope, source, text }) => `${source.agent} ${scope}: ${text}`)).toEqual([
    'claude-code team: CI at ci uses [REDACTED]',
    'claude-code personal: Likes long walks.',
    'claude-code personal: Is new to Rust.',
    'claude-code team: Test against a real database. Why: mocks hid a bug.',
    'codex personal: Wants terse replies',
    'codex team: Seed before testing',
    'gemini-cli team: Staging resets on Monday',
    'gemini-cli personal: My name is Al',
  ])
  const [ci, , rust, database] = offered.map(({ id }) => id)
  expect(alice.tryBaton('rules', 'accept', rust, '--team').stderr).toContain("cannot be the team's")
  alice.baton('rules', 'accept', rust, database)
  alice.baton('rules', 'dismiss', ci)
  expect(files()).toBe(before)

  testing('Test against a real Postgres.')
  const rows = rulesOf(alice)
  const reworded = rows.find(({ text }) => text.includes('Postgres'))
  expect(reworded).toMatchObject({ state: 'suggested', replaces: [rows[0].id] })
  expect(rows.map(({ id }) => id)).not.toContain(ci)
  alice.baton('rules', 'accept', reworded.id)
  expect(alice.storedText('MEMORY.md').match(/^- .*?\./gm)).toEqual(['- Test against a real Postgres.'])
  alice.baton('sync')
  expect(reachable(origin)).not.toMatch(/Rust|walks|terse|My name|CI at|Seed before/)
})
