import { claudeSession } from './claude-session.ts'
import { sandbox } from './sandbox.ts'

/** Sets Baton up in a repository, by default a new one. */
export function initialised(repo = sandbox().repo(), ...flags) {
  repo.baton('init', '--agent', 'claude-code', ...flags)
  return repo
}

/** A commit's note, as plain `git log` shows it. */
export const noteOn = (place, commit = 'HEAD') => place.git('log', '-1', '--format=%N', commit)

/** The sessions that each commit is linked to, by their agent's ids. */
export function linkedIds(place, ...commits) {
  const idOf = Object.fromEntries(place.json('list', '--limit', '100').map(({ name, id }) => [name, id]))
  const links = place.events().filter(({ type }) => type === 'commit.linked')
  return commits.map((commit) => [
    ...new Set(links.filter((link) => link.commit === commit).map(({ session }) => idOf[session])),
  ])
}

/** One turn that edits a file and gives a decision. */
export function change(session, file, decision, content = undefined) {
  session.prompt(`Please get the work on ${file} finished`)
  session.edit(file, content)
  return session.reply(`I decided to ${decision} because it needs no server.`)
}

/** A new session that makes one such change and commits it. */
export const agentCommit = (place, file, decision, content = undefined) =>
  change(claudeSession(place), file, decision, content).commit(`Work on ${file}`)

/** Commits and pushes for real from a clone that shares, and returns a teammate's fresh clone. */
export async function pushedToTeammate(place, join) {
  place.commit('Work')
  place.git('push', '-q')
  await place.settle()
  return join('Bob', { share: false })
}
