import { describe, expect, test } from 'vitest'
import { edit, ran, sections } from './talk.ts'

const PLACED = {
  Decisions: [
    "We'll use SQLite because it needs no server.",
    'I decided to use streams instead of buffers.',
    "Let's go with papaparse.",
    'We will round half up instead of half even because the tax office does.',
    'I decided to revert 9f3a7c1e5b8d20469f3a7c1e5b8d20469f3a7c1e.',
    'I went with MiniSearch rather than Lunr. It supports prefix search.',
    'We are going to use Vitest instead of Jest since it is faster.',
    '我决定采用令牌桶算法，因为它允许突发流量。',
    'Wir verwenden Streams, weil die Dateien groß sind.',
  ],
  'Dead ends': [
    'I tried LevelDB but it failed because the native build breaks on ARM.',
    "Using a fixed delay didn't work because the server rate limits us.",
    'I considered memcached, but it has no persistence.',
    '尝试了固定窗口，但是边界处会超限。',
  ],
  'Next steps': [
    'The refresh flow is not implemented yet.',
    'We still need to backfill the audit table.',
    'The next step is to wire it into `client.ts`.',
    '次はテストを書きます。',
  ],
}

describe.each(Object.entries(PLACED))('%s', (section, sentences) => {
  test.each(sentences)('holds %j, whoever said it', (sentence) => {
    expect(sections(['Build the importer', sentence])[section]).toEqual([sentence])
    expect(sections([`Build the importer. ${sentence}`, 'OK.'])).toEqual({
      Goal: ['Build the importer.'],
      [section]: [sentence],
    })
  })
})

test.each([
  'never use lodash',
  'Do NOT change the public API.',
  'I prefer tabs.',
  'intentional - never commit it',
  'Always run `npm test` before you commit.',
  '不要使用 lodash。',
])('%j is an instruction, also in the first prompt', (rule) => {
  expect(sections([`Refactor the parser.\n${rule}`, 'Done.']).Instructions).toEqual([rule])
  expect(sections(['Refactor the parser', 'Done.'], [rule, 'Noted.']).Instructions).toEqual([rule])
})

test.each([
  'Should we use SQLite because it is small?',
  "I haven't decided on a database.",
  'If we decided to shard, joins would suffer.',
  'The log says "we decided to retry" twice.',
  "I'll use the Task tool because the search is wide.",
  "Options:\n1. We'll use Redis because it is shared\n2. We'll use a map because it is simple",
])('%j is no decision', (said) => {
  expect(sections(['Pick a store', said]).Decisions).toBeUndefined()
})

test('a label gives the section, and is not repeated under it', () => {
  const reply =
    '**Decision:** a token bucket.\n**Why:** it allows bursts.\n\nDead end: a fixed window.\n\nNext: tune the rate.'
  const { Goal, ...rest } = sections(['[urgent] Add limits. At least cover /login', reply])
  expect(Goal.join(' ')).toBe('[urgent] Add limits. At least cover /login')
  expect(rest).toEqual({
    'Next steps': ['tune the rate.'],
    Decisions: ['a token bucket. Why: it allows bursts.'],
    'Dead ends': ['a fixed window.'],
  })
})

test('a sentence that does two things is split between their sections', () => {
  expect(
    sections([
      'Add hashing, and never log passwords',
      'I tried bcrypt but it failed on Alpine, so I decided to use argon2.',
    ]),
  ).toEqual({
    Goal: ['Add hashing'],
    Instructions: ['never log passwords'],
    Decisions: ['I decided to use argon2.'],
    'Dead ends': ['I tried bcrypt but it failed on Alpine.'],
  })
})

test('narration, pleasantries and repeats go, and names stay exact', () => {
  const fixed = 'Fixed `parseRow()` in /repo/src/csv.ts, e.g. for v1.2.3 files of 2,048 rows.'
  expect(
    sections([
      'Fix quoting',
      'Let me look at the parser.',
      'Now update the tests:',
      edit('src/csv.ts'),
      fixed,
      `Perfect! ${fixed}`,
    ]),
  ).toEqual({
    Goal: ['Fix quoting'],
    Progress: ['Fixed `parseRow()` in src/csv.ts, e.g. for v1.2.3 files of 2,048 rows.'],
    Context: ['Edited: src/csv.ts'],
  })
})

test('a list item that would be false alone keeps its lead-in', () => {
  expect(
    sections(['Review the tests', 'There is no test that proves:\n- Hooks are installed\n- Locks expire']).Progress,
  ).toEqual(['There is no test that proves: Hooks are installed; Locks expire.'])
})

test('an attempt is joined to its failure across tool calls', () => {
  const turn = [
    'Migrate the table',
    'Let me try a single transaction.',
    ran('psql', true),
    'That failed: the lock timed out.',
  ]
  expect(sections(turn)['Dead ends']).toEqual(['Tried a single transaction, but that failed: the lock timed out.'])
})

test('a request that the agent turned down is a dead end, and no instruction', () => {
  const summary = sections(
    ['Fix the loader', 'Done.'],
    ['Could we validate inside `open()`?', 'That would break every caller.'],
  )
  expect(summary['Dead ends']).toEqual(['Could we validate inside `open()`? → That would break every caller.'])
  expect(summary.Instructions).toBeUndefined()
})

test('an errand that was run is no standing instruction', () => {
  const summary = sections(
    ['Fix the loader', 'Done.'],
    ['File a ticket for the slow import', 'Created ABC-12.'],
    ['commit this', 'Done.'],
  )
  expect(summary.Progress).toEqual(['User: File a ticket for the slow import → Created ABC-12.'])
  expect(summary.Instructions).toBeUndefined()
})

test('a language with no known cues still gives a goal, instructions and progress', () => {
  expect(
    sections(
      ['Lisää hakutoiminto', 'Lisäsin haun tiedostoon `search.ts`.'],
      ['älä käytä ulkoisia kirjastoja', 'Selvä.'],
    ),
  ).toEqual({
    Goal: ['Lisää hakutoiminto'],
    Instructions: ['älä käytä ulkoisia kirjastoja'],
    Progress: ['Lisäsin haun tiedostoon `search.ts`.'],
  })
})

describe('a bare answer means what it answered', () => {
  const options =
    'Options:\n1. Redis with a 60s TTL\n2. An LRU of 500 entries\n\nI recommend 2 because it needs no server. Which do you prefer?'
  const answering = (question, answer) => sections(['Add a cache', question], [answer, 'Done.'])

  test.each(['2', 'do 2', "let's go with option 2", 'the second one', 'ok, 2 please'])(
    '%j picks an option',
    (answer) => {
      expect(answering(options, answer)).toEqual({
        Goal: ['Add a cache'],
        Decisions: ['Chose: An LRU of 500 entries. Reason: it needs no server'],
      })
    },
  )

  test("the user's own reason is kept", () => {
    expect(answering(options, '1, because we run two nodes').Decisions).toEqual([
      'Chose: Redis with a 60s TTL. Reason: we run two nodes',
    ])
  })

  test('a quoted item is not a pick from the last list', () => {
    expect(answering('I changed:\n1. The key format\n2. The expiry', '2. Add metrics for hits').Instructions).toEqual([
      'Add metrics for hits',
    ])
  })

  test('yes and no settle an offer', () => {
    expect(answering('Should I also remove the `verbose` flag?', 'yes').Instructions).toEqual([
      'Remove the `verbose` flag.',
    ])
    expect(answering('Should I also remove the `verbose` flag?', 'no').Instructions).toEqual([
      'Do not remove the `verbose` flag.',
    ])
    expect(answering('Want me to keep Redis or drop it?', 'yes')).toEqual({ Goal: ['Add a cache'] })
  })

  test('yes takes the advice', () => {
    expect(answering('I recommend Keyv because it is small. Shall I go ahead?', 'yes').Decisions).toEqual([
      'Agreed: Keyv because it is small.',
    ])
  })

  test('an answer in a form keeps its question', () => {
    const answer = { kind: 'prompt', via: 'answer', question: 'Which store?', text: 'Redis (Recommended)' }
    expect(sections(['Add a cache'], [answer]).Decisions).toEqual(['Which store? → Redis'])
  })
})

describe('a later statement replaces the one that it overturns', () => {
  test.each([
    ["We'll use RabbitMQ because it is mature.", "Let's go with NATS instead of RabbitMQ."],
    ['I decided to use Redis for caching.', "We'll use an in-memory LRU for caching."],
    ["Let's use Postgres.", "Actually, let's use SQLite."],
    ['Set the timeout to 30 seconds', 'Set the timeout to 60 seconds'],
    ['Never use lodash.', 'You can use lodash after all.'],
    ['Use tabs for indentation.', "Don't use tabs."],
  ])('%j, then %j', (earlier, later) => {
    const { Decisions = [], Instructions = [] } = sections(
      ['Build the service', 'OK.'],
      [earlier, 'OK.'],
      [later, 'OK.'],
    )
    expect([...Decisions, ...Instructions]).toEqual([later])
  })

  test.each([
    ['Never use lodash.', 'Never use moment.'],
    ["We'll use Redis for caching.", "We'll use Postgres for storage."],
    ['Add tests for the lexer', 'Add tests for the parser'],
  ])('%j and %j both stand', (earlier, later) => {
    const { Decisions = [], Instructions = [] } = sections(
      ['Build the service', 'OK.'],
      [earlier, 'OK.'],
      [later, 'OK.'],
    )
    expect([...Decisions, ...Instructions]).toEqual([earlier, later])
  })

  test("the agent cannot lift the user's rule", () => {
    expect(
      sections(['Build it. Never use lodash.', 'OK.'], ['add sorting', 'I decided to use lodash.']).Instructions,
    ).toContain('Never use lodash.')
  })

  test('a decision ends when its subject is taken out', () => {
    const turns = [
      ['Add a cache', "We'll use Redis because it is shared."],
      ['too heavy', edit('a.ts'), 'Replaced Redis with a map.'],
    ]
    expect(sections(...turns).Decisions).toBeUndefined()
  })
})

describe('next steps', () => {
  test('do not list what was then done', () => {
    const summary = sections(
      ['Write the parser', 'Wrote the lexer.\n\nNext steps:\n- Add tests for the lexer\n- Write the README'],
      ['go on', edit('lexer.test.ts'), 'Added tests for the lexer.'],
    )
    expect(summary['Next steps']).toEqual(['Write the README'])
  })

  test('drop a todo that was done but never ticked, and keep what remains', () => {
    const todos = { kind: 'todos', todos: [{ text: 'Fix add()', status: 'active' }] }
    const summary = sections([
      'Repair the maths',
      todos,
      edit('math.js'),
      'Fixed add() in math.js; subtract() remains.',
    ])
    expect(summary).toMatchObject({ 'Next steps': ['subtract() remains.'], Progress: ['Fixed add() in math.js.'] })
  })

  test('hold open todos and a request that got no answer', () => {
    const todos = [
      { text: 'Parse headers', status: 'done' },
      { text: 'Parse the body', status: 'pending' },
    ]
    const summary = sections(['Write the parser', { kind: 'todos', todos }], ['Add streaming too'])
    expect(summary['Next steps']).toEqual(['Parse the body', 'Add streaming too'])
  })

  test("hold the steps of a plan that was not begun, and only the last draft's", () => {
    const plan = (step) => ({ kind: 'plan', text: `# Retry uploads\n\n## Steps\n1. ${step}` })
    const turns = [
      ['Make uploads reliable', plan('Add a cron job for retries')],
      ['too slow', plan('Add backoff to `upload()`')],
    ]
    expect(sections(...turns)['Next steps']).toEqual(['Add backoff to `upload()`'])
    expect(sections(...turns, ['go ahead', edit('upload.ts')])['Next steps']).toBeUndefined()
  })
})

test('context lists commits, files and the commands that still fail', () => {
  const commit = {
    kind: 'commit',
    sha: '0123456789abcdef',
    message: 'Add the lexer\n\nCo-Authored-By: A <a@example.com>',
  }
  const commands = [
    ran('npm test -- lexer', true),
    ran('npm test'),
    ran('grep -r x .', true),
    ran('cd /repo && tsc -p /repo/web 2>&1 | tail', true),
  ]
  expect(
    sections(['Write the parser', edit('lexer.ts'), commit, edit('parser.ts'), edit('../elsewhere.ts'), ...commands])
      .Context,
  ).toEqual([
    'Commit 01234567: Add the lexer',
    'Edited, not committed in this session: parser.ts',
    'Edited: lexer.ts',
    'Failed when last run: `tsc -p web`',
  ])
})

test("a session that starts from a compaction takes its goal and open work from the agent's summary", () => {
  const summary =
    '1. Primary Request and Intent:\n   The user wants CSV export.\n\n2. Pending Tasks:\n   - Quote embedded commas'
  expect(sections([{ kind: 'compaction', summary }])).toEqual({
    Goal: ['The user wants CSV export.'],
    'Next steps': ['Quote embedded commas'],
  })
})

test('a decision and a rule in the middle of a long session survive', () => {
  const filler = (from) =>
    Array.from({ length: 400 }, (_, index) => [
      `how does module${from + index} look?`,
      `The module${from + index} reads config${from + index} at start. `.repeat(8),
    ])
  const middle = [
    'Never use lodash.',
    `${'Some detail. '.repeat(40)}\n\nI decided to use SQLite because it is embedded.`,
    'Done.',
  ]
  const summary = sections(['Build the importer'], ...filler(0), middle, ...filler(400))
  expect(summary).toMatchObject({
    Instructions: ['Never use lodash.'],
    Decisions: ['I decided to use SQLite because it is embedded.'],
  })
})

test('an emoji goes whole, and a joiner that is part of a word stays', () => {
  const { Decisions } = sections(['Add a cache', "👩🏽‍💻 We'll use SQLite ❤️‍🔥 because ශ්‍රී needs no server."])
  expect(Decisions).toEqual(["We'll use SQLite because ශ්‍රී needs no server."])
})

test.each(['I was wrong.', 'Looking at the code, my reply was misleading.', 'I was editing the wrong file.'])(
  '%j names nothing that was tried, so it is no dead end',
  (confession) => expect(sections(['Build the importer', confession])['Dead ends']).toBeUndefined(),
)
