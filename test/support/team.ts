import fs from 'node:fs'
import { MEMORY, sandbox } from './sandbox.ts'

export const BRANCH = 'refs/heads/baton/memory'

/** A remote with one commit of code, and a way to add people who have cloned it. */
export function team({ flags = [] } = {}) {
  const box = sandbox()
  const origin = box.bare('origin.git', flags)
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const founder = box.repo('founder', { person: 'Founder', flags })
  founder.commit('Second', { 'src/app.js': 'start()\n' })
  founder.git('push', '-q', origin.dir, 'main')
  return {
    box,
    origin,
    join(person, { share = true, flags = [] } = {}) {
      const place = box.clone(origin, person.toLowerCase(), { person, flags })
      if (share) place.git('config', 'baton.remote', 'origin')
      return place
    },
  }
}

export const treeOf = (place, ref = MEMORY) => place.git('rev-parse', `${ref}^{tree}`)

/** The content of every object that a ref or a reflog reaches. */
export function reachable(place) {
  const ids = place.git('rev-list', '--objects', '--no-object-names', '--all', '--reflog')
  return ids && place.must('git', ['cat-file', '--batch'], `${ids}\n`)
}

/** Commits to the remote's memory with plain git, as someone without Baton would. `null` deletes a file. */
export function editByHand(origin, files, { parents = [BRANCH] } = {}) {
  const place = origin.with({ GIT_INDEX_FILE: origin.path('by-hand.index') })
  place.git('read-tree', BRANCH)
  const entries = Object.entries(files).map(([path, content]) =>
    content === null
      ? `0 ${'0'.repeat(40)}\t${path}\n`
      : `100644 ${place.must('git', ['hash-object', '-w', '--stdin'], content).trim()}\t${path}\n`,
  )
  place.must('git', ['update-index', '--index-info'], entries.join(''))
  const commit = place.git(
    'commit-tree',
    '-m',
    'By hand',
    ...parents.flatMap((id) => ['-p', id]),
    place.git('write-tree'),
  )
  place.git('update-ref', BRANCH, commit)
}

export const script = (place, path, body) => {
  const file = place.write(path, `#!/bin/sh\n${body}\n`)
  fs.chmodSync(file, 0o755)
  return file
}

/** A finished session that edited a file and made a decision. */
export function work(session, goal, decision) {
  session.prompt(goal)
  session.edit(`src/${session.id}.js`)
  session.reply(`I decided to ${decision} because it needs no server.`)
  return session
}

/** Alice's clone, which shares, and a way to make others. */
export function alicesTeam(files = {}) {
  const box = sandbox()
  const origin = box.bare()
  const alice = box.repo()
  alice.commit('Add files', { '.gitignore': '*.log\n', 'a.txt': 'a\n', 'b.txt': 'b\n', ...files })
  alice.git('remote', 'add', 'origin', origin.dir)
  alice.git('push', '-qu', 'origin', 'main')
  alice.git('config', 'baton.remote', 'origin')
  const join = (person = 'Bob', { flags = [], shares = true, folder = person.toLowerCase() } = {}) => {
    const clone = box.clone(origin, folder, { person, flags })
    if (shares) clone.git('config', 'baton.remote', 'origin')
    return clone
  }
  return { box, origin, alice, join }
}
