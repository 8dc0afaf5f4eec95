import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { pass, QUICK_PLAN, start } from './support.ts'

/** A reply that reports `size` tokens of output, and other counts in proportion. */
function spend(session, size) {
  const usage = {
    input_tokens: 2 * size,
    output_tokens: size,
    cache_read_input_tokens: 100 * size,
    cache_creation_input_tokens: 10 * size,
  }
  const content = [{ type: 'text', text: 'Working on it.' }]
  session.append({ type: 'assistant', message: { id: `msg_${randomUUID()}`, role: 'assistant', content, usage } })
}

const outputByStage = ({ byStage }) => Object.fromEntries(Object.entries(byStage).map(([s, { output }]) => [s, output]))

test("cost splits a session's tokens by stage, and leaves out those of its other work", () => {
  const app = sandbox().repo()
  const session = claudeSession(app).prompt('What does the exporter do?')
  spend(session, 7000)
  const { id } = start(session.shell, 'quick')
  spend(session, 10)
  session.shell.baton('flow', 'done')
  app.baton('flow', 'approve')
  spend(session, 200)
  session.shell.baton('flow', 'done')
  spend(session, 30)
  const other = start(session.shell, 'quick')
  spend(session, 5000)
  app.baton('capture', session.id)

  const { tokens } = app.json('flow', 'cost', id)
  expect(outputByStage(tokens)).toEqual({ plan: 10, build: 200, verify: 30 })
  expect(tokens).toMatchObject({ input: 480, output: 240, cacheRead: 24_000, cacheWrite: 2400, total: 27_120 })
  expect(outputByStage(app.json('flow', 'cost', other.id).tokens)).toEqual({ plan: 5000 })
  expect(app.baton('flow', 'cost', id)).toMatch(
    /Stages +2 of 3 completed.*build +22,600 \(400 input, 20,000 read from cache, 2,000 written to cache, 200 output\)/s,
  )
})

test('a session that worked through two stages without a move of its own is counted, and not split', () => {
  const app = sandbox().repo()
  const { file } = start(app, 'quick')
  const session = claudeSession(app).prompt('Write the plan')
  session.shell.baton('flow', 'note', '--kind', 'tradeoff', 'CSV first')
  expect(app.baton('flow', 'cost')).toMatch(/Sessions +1, 1 with no count of tokens\nTokens +none reported/)
  spend(session, 10)
  app.write(file(QUICK_PLAN), 'A plan\n')
  pass(app)
  spend(session, 20)
  app.baton('capture', session.id)
  const { tokens } = app.json('flow', 'cost')
  expect([tokens.output, tokens.unsplit.output, tokens.byStage]).toEqual([30, 30, {}])
})
