import { expect, test } from 'vitest'
import { claudeSession } from '../../support/claude-session.ts'
import { sandbox } from '../../support/sandbox.ts'

test('forgetting a session or a link takes the note of its commit, and leaves the others', () => {
  const repo = sandbox().repo()
  const commits = ['store', 'queue', 'cache'].map((part) => {
    const session = claudeSession(repo).prompt(`Add the ${part} to the service.`).edit(`${part}.js`)
    return session.commit(`Add the ${part}`)
  })
  repo.baton('capture', '--all')
  const noted = () => commits.filter((commit) => repo.git('log', '-1', '--format=%N', '--notes=baton', commit) !== '')
  const linkOf = (commit: string) =>
    repo.events().find((event) => event.type === 'commit.linked' && event.commit === commit)
  expect(noted()).toEqual(commits)

  repo.baton('forget', linkOf(commits[0]).session, '--yes')
  expect(noted()).toEqual(commits.slice(1))
  repo.baton('forget', linkOf(commits[1]).id, '--yes')
  expect(noted()).toEqual(commits.slice(2))
})
