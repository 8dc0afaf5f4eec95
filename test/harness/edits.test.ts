import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fingerprintOf } from '../../src/conversation/fingerprint.ts'
import { HARNESSES } from '../../src/harness/registry.ts'
import { changesOfScript } from '../../src/harness/shared/shell-changes.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { jsonl as claudeLines, readPath, scratchFile, tool, user } from './claude-records.ts'
import { DIALECTS } from './dialects.ts'
import {
  codex,
  codexHeader,
  codexTool,
  copilot,
  copilotTool,
  cursor,
  geminiHeader,
  geminiTool,
  jsonl,
  kiro,
  opencode,
  opencodeTool,
  planned,
  readRecords,
  step,
} from './reading.ts'

const [KEPT, OLD, NEW] = ['function retry(job) {', 'const limit = 3', 'const limit = 5']
const [before, after] = [`${KEPT}\n${OLD}\n}`, `${KEPT}\n${NEW}\n}`]
const HUNK = `@@ -1,2 +1,2 @@\n ${KEPT}\n-${OLD}\n+${NEW}`
const PATCH = `*** Begin Patch\n*** Update File: /app/a.js\n${HUNK}\n*** End Patch`
const DIFF = `--- a/a.js\n+++ b/a.js\n${HUNK}`
const LINES = { added: [fingerprintOf(NEW)], removed: [fingerprintOf(OLD)] }
const path = '/app/a.js'

test.each(HARNESSES)('$name gives a written file its lines and its time, and keeps no code', async (harness) => {
  const dialect = DIALECTS[harness.name]
  const facts = { id: 'ses_1', dir: '/app' }
  const turn = { prompt: 'Go', file: path, code: after, command: 'sed -i s/a/b/ /app/b.js', output: '', reply: 'Ok' }
  const records = [...(dialect.header?.(facts) ?? []), ...dialect.turn(facts, turn)]
  const file = scratchFile(jsonl(dialect.document ? [dialect.document(facts, records)] : records))
  const reading = await (await harness.transcripts()).read(file, { redact: (text) => text })
  const at = expect.stringMatching(/^\d{4}-.*Z$/)
  expect(reading.conversation.turns[0].entries.slice(1, 3)).toEqual([
    { kind: 'edit', path, at, added: [KEPT, NEW].map(fingerprintOf) },
    { kind: 'shell-edit', path: '/app/b.js', at },
  ])
  expect(JSON.stringify(reading)).not.toContain('limit')
})

const claude = (...call) => [user('Go'), ...tool(...call)]
const structuredPatch = [{ oldStart: 1, lines: [' list["a"]}]', ...HUNK.split('\n').slice(1)] }]
const started = copilot('session.start', {})

test.each([
  ['Claude Code: Edit', claude('Edit', { file_path: path, old_string: before, new_string: after })],
  [
    'Claude Code: part of a line',
    claude('Edit', { file_path: path, old_string: '3', new_string: '5' }, 'ok', { details: { structuredPatch } }),
  ],
  [
    'Claude Code: Write over a file',
    claude('Write', { file_path: path, content: after }, 'ok', {
      details: { structuredPatch: structuredPatch.map(({ lines }) => ({ lines: lines.slice(1) })) },
    }),
  ],
  [
    'Claude Code: MultiEdit',
    claude('MultiEdit', {
      file_path: path,
      edits: [
        { old_string: OLD, new_string: 'const limit = 4' },
        { old_string: 'const limit = 4', new_string: NEW },
      ],
    }),
  ],
  ['Claude Code: git apply', claude('Bash', { command: `cat <<'EOF' | git apply\n${DIFF}\nEOF` })],
  [
    'Codex: an item',
    [
      codexHeader(),
      codex('event_msg', {
        type: 'item_completed',
        item: { type: 'FileChange', changes: { [path]: { type: 'update', unified_diff: HUNK } } },
      }),
    ],
  ],
  ['Codex: apply_patch', [codexHeader(), ...codexTool('apply_patch', PATCH, 'Exit code: 0')]],
  [
    'Codex: a patch in a here-document',
    [codexHeader(), ...codexTool('exec_command', { cmd: `apply_patch <<'EOF'\n${PATCH}\nEOF` }, 'Exit code: 0')],
  ],
  [
    'Codex: a patch as an argument',
    [codexHeader(), ...codexTool('shell', { command: ['apply_patch', PATCH] }, 'Exit code: 0')],
  ],
  [
    'Gemini CLI: replace',
    [geminiHeader(), geminiTool('replace', { file_path: path, old_string: before, new_string: after })],
  ],
  [
    'Gemini CLI: write_file over a file',
    [
      geminiHeader(),
      geminiTool('write_file', { file_path: path, content: after }, '', { resultDisplay: { fileDiff: DIFF } }),
    ],
  ],
  [
    'OpenCode: edit',
    [opencode([opencodeTool('edit', { input: { filePath: path, oldString: before, newString: after } })])],
  ],
  ['OpenCode: apply_patch', [opencode([opencodeTool('apply_patch', { input: { patchText: PATCH } })])]],
  ['Copilot: edit', [started, ...copilotTool('edit', { path, old_str: before, new_str: after })]],
  [
    'Copilot: part of a line',
    [started, ...copilotTool('edit', { path, old_str: '3', new_str: '5' }, { result: { detailedContent: DIFF } })],
  ],
  ['Copilot: apply_patch', [started, ...copilotTool('apply_patch', PATCH)]],
  [
    'Kiro: str_replace',
    [
      kiro('user'),
      kiro('tool_call', { toolName: 'str_replace', args: { path, oldStr: before, newStr: after } }),
      kiro('tool_result'),
    ],
  ],
  [
    'Antigravity: chunks',
    [
      planned([
        'multi_replace_file_content',
        { TargetFile: path, ReplacementChunks: JSON.stringify([{ TargetContent: before, ReplacementContent: after }]) },
      ]),
      step('GENERIC', ''),
    ],
  ],
  [
    'Cursor: StrReplace',
    [cursor('assistant', { name: 'StrReplace', input: { path, old_string: before, new_string: after } })],
  ],
  ['Cursor: ApplyPatch', [cursor('assistant', { name: 'ApplyPatch', input: PATCH })]],
])('%s gives the changed lines alone', async (_, records) => {
  expect((await readRecords(records)).all('edit')).toMatchObject([{ path, ...LINES }])
})

test("a notebook's cell has the lines that the notebook's file holds", async () => {
  const { all } = await readRecords(
    claude('NotebookEdit', { notebook_path: '/app/a.ipynb', new_source: 'import pandas\nread("a.csv")' }),
  )
  expect(all('edit')[0].added).toEqual(['    "import pandas\\n",', '    "read(\\"a.csv\\")"'].map(fingerprintOf))
})

test.each([
  ['Claude Code', claude('Edit', { file_path: path, new_string: after }, 'Not found', { is_error: true })],
  [
    'the shell',
    claude('Bash', { command: `cat > a.js <<EOF\n${after}\nEOF\nrm b.js` }, 'Exit code 1', { is_error: true }),
  ],
  ['Codex', [codexHeader(), ...codexTool('apply_patch', PATCH, 'patch rejected by user')]],
  ['Gemini CLI', [geminiHeader(), geminiTool('write_file', { file_path: path }, '', { status: 'cancelled' })]],
  ['OpenCode', [opencode([opencodeTool('write', { status: 'error', input: { filePath: path } })])]],
  [
    'Kiro',
    [
      kiro('user'),
      kiro('tool_call', { toolName: 'fs_write', args: { path } }),
      kiro('tool_result', { success: false }),
    ],
  ],
  ['Antigravity', [planned(['write_to_file', { TargetFile: path }]), step('GENERIC', '', { status: 'ERROR' })]],
])('a failed or refused edit in %s reports nothing', async (_, records) => {
  expect((await readRecords(records)).lines.filter((line) => line.includes('edit: '))).toEqual([])
})

describe('through the shell', () => {
  test.each([
    ["sed -i 's/a>b/c/' a.js b.js", 'a.js b.js'],
    ["sed -i '' -e s/a/b/ -e s/c/d/ a.js", 'a.js'],
    ["perl -0pi -e 's/a/b/' a.js", 'a.js'],
    ['echo x >> a.txt 2>&1; make &>b.log 2>/dev/null', 'a.txt b.log'],
    ['cd lib && git mv a.js ../b.js && rm -f c.js', 'lib/a.js b.js lib/c.js'],
    ['cp a.js b.js', 'b.js'],
    ['npx prettier --write "src/**/*.ts" a.md', 'src a.md'],
    ['bash -lc "cargo fmt && npm run format"', '. .'],
    ['sed -n 1,5p a.js; prettier --check .; cargo fmt --check; git log --format=%s; grep "rm a > b" c', ''],
    ['rm "$FILE" ~/a.js; cd "$DIR" && rm b.js; [[ a > b ]]', ''],
  ])('%s is weak evidence for: %s', (script, paths) => {
    const expected = paths.split(' ').filter(Boolean)
    expect(changesOfScript(script, '/app')).toEqual(
      expected.map((name) => ({ path: join('/app', name), isIndirect: true })),
    )
  })

  test.each(['cat > lib/a.js <<EOF', "cat <<'EOF' >>lib/a.js", 'cd lib; tee a.js >/dev/null <<EOF'])(
    '%s has its lines',
    (opening) => {
      expect(changesOfScript(`${opening}\n${NEW}\nEOF`, '/app')).toEqual([
        { path: '/app/lib/a.js', lines: { added: LINES.added, removed: [] } },
      ])
    },
  )
})

test('an edit that waits for its result is saved without its code', async () => {
  const [call] = tool('Write', { file_path: path, content: after })
  const { cursor: saved } = await readPath(scratchFile(claudeLines(call)))
  expect(JSON.stringify(saved)).toContain(fingerprintOf(NEW))
  expect(JSON.stringify(saved)).not.toContain('limit')
})

test('fingerprints are neither stored nor shown', () => {
  const repo = sandbox().repo()
  const session = claudeSession(repo).prompt('Raise the retry limit')
  const edit = () => tool('Edit', { file_path: repo.path('a.js'), old_string: before, new_string: after })
  for (const { type, message } of [...edit(), ...edit()]) session.append({ type, message })
  repo.baton('capture', session.id)
  const { turns } = repo.json('show', session.id, '--conversation')
  expect(turns[0].entries.slice(1)).toEqual([{ kind: 'edit', path: 'a.js', at: expect.any(String) }])
  expect(repo.allObjects()).toContain('Edited: a.js')
  expect(repo.allObjects()).not.toContain(fingerprintOf(NEW))
})
