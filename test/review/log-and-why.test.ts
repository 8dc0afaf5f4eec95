import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const CACHE = 'We will use SQLite because it needs no server.'
const MAIL = 'We will use Postmark because it has a sandbox.'
const BODY = 'export const cacheDirectory = "/var/cache/prices"\nexport const lifetimeInSeconds = 600\n'

async function history() {
  const repo = sandbox().repo()
  repo.baton('init')
  const session = claudeSession(repo).prompt('Add a price cache.')
  session.reply(`I tried Redis, but it failed because the sandbox has no network. ${CACHE}`).edit('src/cache.ts', BODY)
  const cache = session.commit('Add a cache')
  await repo.settle()
  repo.git('checkout', '-qb', 'mail')
  session.prompt('Now send the receipts by mail.').reply(MAIL).edit('src/mail.ts')
  const mail = session.commit('Send receipts')
  await session.end()
  return { repo, cache, mail }
}

test('why goes from a line, a file or a commit to the request, decisions and dead ends, through a rename', async () => {
  const { repo, cache, mail } = await history()
  repo.git('mv', 'src/cache.ts', 'src/prices.ts')
  const renamed = repo.with({ BATON_DISABLE: '1' }).commit('Rename')

  for (const target of ['prices.ts:2', 'prices.ts', cache.slice(0, 7)]) {
    expect(repo.at('src').json('why', target).commits).toMatchObject([
      {
        id: cache,
        sessions: [
          {
            request: expect.stringContaining('price cache'),
            decisions: [{ text: CACHE, inferred: true, state: 'merged' }],
            deadEnds: [expect.stringContaining('Redis')],
          },
        ],
      },
    ])
  }
  expect(repo.baton('why', mail)).toContain(`[inferred; not merged: on `)
  expect(repo.baton('why', renamed)).toContain('No session is linked')
  expect(repo.json('log', 'src/prices.ts').map(({ text }) => text)).toEqual([CACHE])

  repo.write('src/prices.ts', `${BODY}// new\n`)
  expect(repo.baton('why', 'src/prices.ts:3')).toContain('not committed yet')
  expect(repo.tryBaton('why', 'src/prices.ts:9').stderr).toContain('has only 3 lines')
  expect(repo.tryBaton('why', 'nothing').stderr).toContain('neither a file nor a commit')
  expect(repo.tryBaton('why', '../elsewhere').stderr).toContain('outside this repository')
})

test('log filters the decisions, and writes a range for a pull request', async () => {
  const { repo } = await history()
  repo.baton('decide', 'Ping @ops on <b>bounce</b> in `send<T>()`', '--why', 'they own it')
  const texts = (...flags) => repo.json('log', ...flags).map(({ text }) => text.split(' ')[3])

  expect(texts()).toEqual(['<b>bounce</b>', 'Postmark', 'SQLite'])
  expect(texts('--grep', 'sqlite|postmark', '--limit', '1')).toEqual(['Postmark'])
  expect(texts('--grep', '<T>(')).toEqual(['<b>bounce</b>'])
  expect(texts('--agent', 'claude-code', 'src')).toEqual(['Postmark', 'SQLite'])
  expect(texts('--author', 'bob')).toEqual([])
  expect(texts('--since', '2999-01-01')).toEqual([])
  expect(repo.baton('log', '--range', 'main..HEAD', '--markdown')).toBe(
    `## Decisions\n\n- ${MAIL} _(Alice, inferred)_\n- Ping @<!-- -->ops on \\<b>bounce\\</b> in \`send<T>()\`. Why: they own it _(Alice)_\n`,
  )
  expect(repo.tryBaton('log', '--range=--output=x').stderr).toContain('not a range')
})
