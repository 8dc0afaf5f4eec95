import { expect, test } from 'vitest'
import { parseShard } from '../../src/import/ai-dlc/history.ts'
import { parseState } from '../../src/import/ai-dlc/state.ts'
import { sandbox } from '../support/sandbox.ts'
import { auditEntry, EVERYTHING, stateFile, writeAll } from './sources.ts'

const repoWith = (files) => writeAll(sandbox().repo(), files)

test.each([
  ['upper', (path) => path.toUpperCase()],
  ['lower', (path) => path.toLowerCase()],
])('files and folders named in %s case hold the same records', (_, rename) => {
  const repo = repoWith(Object.fromEntries(Object.entries(EVERYTHING).map(([path, text]) => [rename(path), text])))
  const { sources, leftOut } = repo.json('import', '.')
  const added = sources.flatMap(({ records }) => records).reduce((sum, tally) => sum + tally.added, 0)
  expect([added, leftOut]).toEqual([20, []])
  expect(repo.stored().join('\n')).toContain(`/inception/requirements-analysis/${rename('requirements.md')}`)
})

test('an audit entry with no Event is kept as a note, and the workflow last moved with its last entry', () => {
  const request = '## Change request\n**Timestamp**: 2026-03-20T10:00:00Z\n**Request**: Export CSV instead of XML\n'
  const repo = repoWith({
    'aidlc-state.md': stateFile(8, { 'code-generation': '-' }),
    'audit/a.md': auditEntry('10', 'STAGE_COMPLETED') + request,
  })
  expect(repo.json('import', '.').leftOut).toEqual([])
  expect(repo.baton('flow', 'replay')).toContain('Change request (imported): Request: Export CSV instead of XML')
  expect(repo.baton('flow', 'list')).toContain('last moved 2026-03-20 10:00 UTC by AI-DLC')
})

test('with no audit log, a workflow last moved when its state file says', () => {
  const repo = repoWith({
    'aidlc-state.md': `${stateFile(8, { 'code-generation': '-' })}-\u00a0**Last Updated**: 2026-03-09 08:00\n`,
  })
  repo.baton('import', '.')
  expect(repo.json('flow', 'list')).toMatchObject([{ movedAt: '2026-03-09T08:00:00.000Z' }])
})

test.each([
  ['### Review\n- **Timestamp:** 2026-03-01 09:30\n- **Result:** Fine', 'Review', 'Result: Fine'],
  ['---\n\n**timestamp**: 2026-03-01T10:30:00+01:00\nWent well.', 'Note', 'Note: Went well.'],
  ['## A\n**Timestamp**: 2026-03-01T09:30Z\n**Event**: User approved the plan', 'A', 'Event: User approved the plan'],
])('the freely written entry %j is read', (entry, kind, text) => {
  expect(parseShard('audit.md', entry).events).toMatchObject([
    { time: '2026-03-01T09:30:00.000Z', data: { kind, text } },
  ])
})

test('a record of AI-DLC 1 becomes a workflow, with its request, its history and its state file', () => {
  const repo = repoWith({
    'aidlc-docs/aidlc-state.md':
      '# State\n- **Start Date**: 2026-05-01\n\n## Stage Progress\n- [x] Workspace Detection - done\n- [ ] Code Generation\n',
    'aidlc-docs/audit.md':
      '## Workspace Detection\n**Timestamp**: 2026-05-01T09:00:00Z\n**User Input**: "Export orders"\n',
  })
  expect(repo.json('import', '.').leftOut).toEqual([])
  expect(repo.json('flow', 'list')).toMatchObject([{ description: 'Export orders', currentStage: 'code-generation' }])
  expect(repo.stored()).toContainEqual(expect.stringMatching(/\/aidlc-state\.md$/))
  expect(repo.baton('flow', 'resume')).toContain('code-generation')
})

test.each([
  [
    'remarks, units and a stage of its own',
    `## 📋 STAGE PROGRESS
### 🔵 INCEPTION PHASE
- [x] **Workspace Detection** (COMPLETED)
- [x] Reverse Engineering — ⏭️ SKIPPED (greenfield)
- [x] Threat Model: two risks
  - [x] Approved by the user
- [x] INCEPTION PHASE COMPLETE
### 🟢 CONSTRUCTION PHASE
- [x] Code Generation (cart)
- [~] Unit 2: Code Generation
- [ ] Build & Test — EXECUTE
- [ ] Operations - PLACEHOLDER`,
    'workspace-detection completed, reverse-engineering unplanned, threat-model completed, code-generation active, build-and-test pending, operations unplanned',
  ],
  [
    'a table under another heading',
    '## Status\n| Stage | State |\n|---|---|\n| User Stories | ✅ |\n| Application Design | Awaiting approval |\n- [ ] Buy milk',
    'user-stories completed, application-design awaiting-approval',
  ],
  [
    'only the stages that were reached',
    '## Stage Progress\n- [x] Workflow Planning',
    'workflow-planning completed, code-generation pending, build-and-test pending',
  ],
])('a state file of AI-DLC 1 with %s', (_, text, expected) => {
  const { rows } = parseState(text)
  expect(rows.map(({ slug, state, planned }) => `${slug} ${planned ? state : 'unplanned'}`).join(', ')).toBe(expected)
})
