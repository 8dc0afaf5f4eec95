import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised } from '../support/linked.ts'
import { team } from '../support/team.ts'

const KEPT = [
  '9f3a7c1e5b8d20469f3a7c1e5b8d20469f3a7c1e',
  '550e8400-e29b-41d4-a716-446655440000',
  'apiKey == ""',
  '<TOKEN>',
]

test('secrets reach no git object, and what only looks like one is stored', async () => {
  const { origin, join } = team()
  const repo = initialised(join('Alice'))
  repo.write('.baton.yaml', 'redact:\n  patterns: ["ACME-\\\\d+"]\n')
  const session = claudeSession(repo)
    .prompt('Fix the login of ACME-4711. The password is hunter2. <private>My salary is plumcake.</private>')
    .reply('Decision: connect to postgres://app:urlsecret9@db/app because it is closest.')
    .prompt('Always set DB_PASSWORD=envsecret and send {"apiKey": "jsonsecret"} with each request.')
    .reply(
      `I decided to revert commit ${KEPT[0]} for user ${KEPT[1]}. We'll use \`${KEPT[2]}\` because ${KEPT[3]} is optional.`,
    )
  session.commit('Fix the login')
  repo.git('push', '-q')
  await repo.settle()

  const stored = origin.allObjects()
  expect(stored + repo.allObjects()).not.toMatch(/4711\.|hunter2|plumcake|urlsecret|envsecret|jsonsecret/)
  for (const text of [
    ...KEPT,
    'The password is [REDACTED]',
    'postgres://app:[REDACTED]@db/app',
    'DB_PASSWORD=[REDACTED]',
  ]) {
    expect(stored).toContain(text)
  }
})

test('a secret on another line than its label reaches the remote by no path', async () => {
  const { origin, join } = team()
  const repo = initialised(join('Alice'))
  const paths = []
  // Each form needs its line breaks: joined or split first, the value would look harmless.
  const pasted = (path) => {
    paths.push(path)
    return `Via ${path} we set\n- name: DB_PASSWORD\n  value: zebra${path}\nPassword:\n\nzebra${path}\nMAIL_PASSWORD=${path} zebra\nuser,password\nbob,zebra${path}`
  }

  const session = claudeSession(repo)
    .prompt(pasted('prompt'))
    .reply(`I decided to use a file because it is simple. ${pasted('reply')}`)
  session.edit('src/db.js')
  session.tool('TodoWrite', { todos: [{ content: pasted('todo'), status: 'pending' }] }, 'ok')
  session.commit('Add the database')
  await session.end()
  repo.baton('remember', pasted('fact'))
  repo.baton('diary', pasted('diary'))
  repo.baton('decide', pasted('choice'), '--why', pasted('why'))
  repo.with({ EDITOR: `cp '${repo.write('../index.md', pasted('editor'))}'` }).baton('edit')
  repo.write('../notes/MEMORY.md', `# Memory\n\n${pasted('import')}\n`)
  repo.baton('import', '../notes')
  const { intent } = repo.json('flow', 'start', pasted('flow'), '--yes')
  repo.baton('flow', 'note', pasted('note'), '--kind', 'tradeoff')
  repo.baton('flow', 'learn', pasted('lesson'))
  repo.write(`.baton/work/${intent}/notes.md`, pasted('artifact'))
  repo.baton('flow', 'skip', '--reason', pasted('skip'))
  repo.baton('handover', pasted('handover'), '--yes')
  repo.git('push', '-q')
  repo.baton('sync')
  await repo.settle()

  const stored = origin.allObjects()
  expect(paths.filter((path) => !stored.includes(`Via ${path} we set`))).toEqual([])
  expect((stored + repo.allObjects()).match(/.{0,60}zebra.{0,10}/gi)).toBeNull()
})
