import { expect, test } from 'vitest'
import { MEMORY, sandbox } from '../support/sandbox.ts'

test("loose objects do not pile up, even with git's own gc off, and the user's are left as they are", () => {
  const repo = sandbox().repo()
  repo.git('config', 'gc.auto', '0')
  const loose = () => Number.parseInt(repo.git('count-objects'), 10)
  const usersOwn = loose()
  for (let entry = 1; entry <= 40; entry++) repo.baton('diary', `Entry ${entry}`)
  expect(loose()).toBeGreaterThan(200)

  repo.baton('diary', 'Entry 41')
  expect(loose()).toBe(usersOwn)
  expect(repo.git('rev-list', '--count', MEMORY)).toBe('41')
  repo.git('fsck', '--strict')
})
