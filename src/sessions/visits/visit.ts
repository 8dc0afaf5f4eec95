import { relative, resolve, sep } from 'node:path'
import { loadConfig } from '../../config/load.ts'
import type { Conversation, Entry, Turn } from '../../conversation/turn.ts'
import { describeObjects } from '../../git/read-objects.ts'
import { findRepo, type Repo } from '../../git/repo.ts'
import { readSettings } from '../../git/settings.ts'
import { worktreeRoots } from '../../git/work-tree.ts'
import { spellingsOf } from '../../harness/shared/places.ts'
import type { Clone } from '../../memory/clone.ts'
import { FORGOTTEN, MEMORY_REF } from '../../memory/paths.ts'
import { sessionName } from '../../memory/session-name.ts'
import { createRedactor } from '../../redact/redactor.ts'
import { escapedForRegExp, PATH_START, relativeToRoots } from '../../util/roots.ts'
import { isPrivateAtHome } from '../private.ts'
import type { SessionRef } from '../session-ref.ts'
import { boundsOf } from './bounds.ts'
import { narrowTurns } from './narrow.ts'
import { readVisitor } from './visitor.ts'

type Rewrite = (text: string) => string

const isForgottenIn = (home: Repo, { agent, id }: SessionRef) =>
  describeObjects(home, [`${MEMORY_REF}:${FORGOTTEN}/${sessionName(agent, id)}`])[0] !== undefined

/** What the project that the session began in counts as secret is secret here too. */
async function redactorOf(home: Repo | undefined): Promise<Rewrite> {
  const config = home && (await loadConfig({ root: home.root, git: readSettings(home) }, {}))
  return config?.['redact.patterns'].length ? createRedactor(config['redact.patterns']) : (text) => text
}

/** Seen from the folder above, this repository's `queue.js` is `lib/queue.js`. */
function localPaths(repo: Repo, folder: string): Rewrite {
  const way = relative(spellingsOf([folder]).at(-1) ?? folder, repo.root)
  const roots = [...worktreeRoots(repo), resolve(folder, way)]
  const prefix = new RegExp(`${PATH_START}(?:\\./)?${escapedForRegExp(way.split(sep).join('/'))}/(?=[\\w.])`, 'g')
  return (text) => relativeToRoots(text.replace(prefix, ''), roots)
}

function rewritten(entry: Entry, rewrite: Rewrite): Entry {
  if (entry.kind === 'command') return { ...entry, command: rewrite(entry.command) }
  if (entry.kind === 'commit') return { ...entry, message: rewrite(entry.message) }
  if (entry.kind === 'todos')
    return { ...entry, todos: entry.todos.map((todo) => ({ ...todo, text: rewrite(todo.text) })) }
  if (entry.kind === 'prompt' && entry.question)
    return { ...entry, text: rewrite(entry.text), question: rewrite(entry.question) }
  return 'text' in entry ? { ...entry, text: rewrite(entry.text) } : entry
}

async function turnsOfVisit({ repo }: Clone, folder: string, turns: readonly Turn[]): Promise<Turn[]> {
  const local = localPaths(repo, folder)
  const kept = narrowTurns(turns, boundsOf(repo, folder, turns, local))
  const redact = await redactorOf(kept.length > 0 ? findRepo(folder) : undefined)
  const real = spellingsOf([folder]).at(-1) ?? folder
  const tidied = (entry: Entry): Entry =>
    'path' in entry
      ? { ...entry, path: resolve(real, relative(folder, resolve(folder, entry.path))) }
      : rewritten(entry, (text) => redact(local(text)))
  return kept.map((turn) => ({ ...turn, entries: turn.entries.map(tidied) }))
}

/**
 * The conversation as if it had been held in this repository, with only what concerns it. The title, the branch and
 * the tokens are the whole session's, and so stay behind.
 */
export async function visitOf(
  clone: Clone,
  session: SessionRef & { folder: string },
  { title: _title, usage: _usage, ...whole }: Conversation,
): Promise<Conversation> {
  const { repo } = clone
  const home = findRepo(session.folder)
  const isKeptOut =
    !clone.config['memory.visitors'] ||
    isPrivateAtHome(session, session.folder) ||
    (home && isForgottenIn(home, session))
  const turns = isKeptOut ? [] : await turnsOfVisit(clone, session.folder, whole.turns)
  const branch = readVisitor(repo, session)?.branch
  return { ...whole, cwd: repo.root, branch, endedAt: turns.at(-1)?.endedAt ?? whole.endedAt, turns }
}
