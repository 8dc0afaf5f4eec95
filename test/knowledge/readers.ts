import { claudeSession } from '../support/claude-session.ts'

/** A finished session that says something, edits a file and commits it. */
export function committed(place, reply, { file = 'cache.ts', content = undefined } = {}) {
  const session = claudeSession(place).prompt(`Work on ${file}.`).reply(reply).edit(file, content)
  const commit = session.commit(`Change ${file}`)
  place.baton('capture', session.path)
  return commit
}

export const labelsOf = (place, ...flags) => place.json('log', ...flags).map(({ label, text }) => `[${label}] ${text}`)
export const idOf = (place, words) => place.json('log', '--grep', words)[0].id

/** What each of the readers says of the decisions of a commit. `word` finds them in search. */
export function readersOf(place, commit, word) {
  place.baton('view', '--out', '../page.html')
  return {
    log: place.baton('log'),
    why: place.baton('why', commit),
    search: place.baton('search', word),
    note: place.git('notes', '--ref=baton', 'show', commit),
    page: place.read('../page.html'),
    brief: place.baton('brief'),
  }
}

/** The names of the readers that say it. */
export const whoSays = (readers, text) => Object.keys(readers).filter((name) => readers[name].includes(text))

export const LISTINGS = ['log', 'why', 'search', 'note', 'page']
