import type { TreeChange } from '../git/read-objects.ts'
import { pushUrls } from '../git/remote.ts'
import { type Scratch, shownPath, withScratch } from '../git/work/scratch.ts'
import { assertNoOperation, dirtySubmodules, readMessages, readWork, type Work } from '../git/work/snapshot.ts'
import { readHead } from '../git/work-tree.ts'
import { storable } from '../knowledge/record.ts'
import type { Clone } from '../memory/clone.ts'
import { assertWritable, formatOf } from '../memory/format.ts'
import { readHandovers } from '../memory/handovers.ts'
import { readMemory } from '../memory/intake.ts'
import { sharedRemote } from '../memory/remote.ts'
import type { SessionRow } from '../memory/sessions.ts'
import { isThisClone } from '../recall/waiting-handovers.ts'
import type { SessionRef } from '../sessions/session-ref.ts'
import { compareText, oneLine, plural } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { runningIntent } from './intent.ts'
import { assertNoSecrets } from './secrets.ts'
import { sessionsNamed, sessionsOfWork } from './sessions.ts'
import { codeRemotes } from './transport.ts'
import { recipientWarnings, submoduleWarnings } from './warnings.ts'

interface HandoverRequest {
  message?: string
  to?: string
  /** Names or ids of the sessions to send, in place of those that made the work. */
  sessions?: readonly string[]
  current?: SessionRef
}

type SentSession = Pick<SessionRow, 'name' | 'id' | 'agent' | 'title'>

interface ChangedFile {
  path: string
  /** The two letters of `git status --short`. */
  status: string
}

/** All that a handover would pass on. */
export interface Preview {
  message: string | null
  to: string | null
  branch: string | null
  /** The first of `sessions`, which the recipient is told in full. */
  session: SentSession | null
  sessions: SentSession[]
  /** The running workflow, which goes with its unfinished artifacts. */
  intent: string | null
  files: ChangedFile[]
  commits: { id: string; subject: string }[]
  /** Nested repositories and the uncommitted work of submodules. */
  leftOut: string[]
  /** Where the code goes, or null if it stays in this clone. */
  remote: string | null
  /** Waiting handovers of this branch from this clone, which the new one replaces. */
  replaces: string[]
  work: Work
}

function changedFiles(scratch: Scratch, { base, staged, files }: Work): ChangedFile[] {
  const letter = ({ before, after }: TreeChange) => (before ? (after ? 'M' : 'D') : 'A')
  const statuses = new Map(scratch.changes(base ?? scratch.emptyTree(), staged).map((c) => [c.path, `${letter(c)} `]))
  for (const change of scratch.changes(staged, files)) {
    const first = statuses.get(change.path)?.[0]
    statuses.set(change.path, change.before ? (first ?? ' ') + letter(change) : `${first ?? '?'}?`)
  }
  return [...statuses]
    .map(([path, status]) => ({ path: shownPath(path), status }))
    .sort((a, b) => compareText(a.path, b.path))
}

/** Throws if the work holds a secret. It adds nothing to the repository. */
export async function previewHandover(clone: Clone, request: HandoverRequest): Promise<Preview> {
  const { message, current } = request
  const { repo } = clone
  assertNoOperation(repo)
  const memory = await readMemory(clone, { readOnly: true })
  assertWritable(formatOf(memory))
  const { commit, branch } = readHead(repo)
  const remote = codeRemotes(clone, branch).own
  const unpushed = commit && remote ? readMessages(repo, [commit, '--not', `--remotes=${remote}`]) : []
  const { work, nested, files } = withScratch(repo, { quarantine: true }, (scratch) => {
    const { nested, ...work } = readWork(scratch, commit)
    assertNoSecrets(scratch, work, unpushed, clone.config['redact.patterns'])
    return { work, nested, files: changedFiles(scratch, work) }
  })
  const handed = { commit, branch, files: files.map(({ path }) => path), unpushed: unpushed.map(({ id }) => id) }
  const rows = request.sessions?.length
    ? await sessionsNamed(clone, memory, request.sessions)
    : await sessionsOfWork(clone, memory, handed, current)
  const sessions = rows.map(({ name, id, agent, title }) => ({ name, id, agent, title }))
  const [session] = sessions
  const to = request.to === undefined ? null : storable(clone, request.to, 'The recipient')
  for (const warning of [...(to ? recipientWarnings(clone, memory, to) : []), ...submoduleWarnings(repo)])
    addWarning(warning)
  return {
    message: message?.trim() ? storable(clone, message, 'The message') : null,
    to,
    branch: branch ?? null,
    session: session ?? null,
    sessions,
    intent: (await runningIntent(memory, session)) ?? null,
    files,
    commits: unpushed.map(({ id, message }) => ({ id, subject: oneLine(message.split('\n')[0] ?? '') })),
    leftOut: [...nested, ...dirtySubmodules(repo)],
    remote: (sharedRemote(clone) && remote) || null,
    replaces: readHandovers(memory)
      .filter((each) => !each.ended && each.branch === branch && isThisClone(clone, each.data.clone))
      .map(({ data }) => data.name),
    work,
  }
}

export const whyLocal = (clone: Clone): string =>
  sharedRemote(clone)
    ? 'this branch has no remote for its code'
    : 'this clone does not share (`baton init --share` turns that on)'

export function describePreview(clone: Clone, preview: Preview): string {
  const { message, to, branch, sessions, intent, files, commits, leftOut, remote, replaces } = preview
  const group = (heading: string, lines: string[]) => (lines.length > 0 ? [heading, ...lines.map((l) => `  ${l}`)] : [])
  return [
    `Handover of ${branch ?? 'a detached HEAD'} to ${to ?? 'anyone'}${message ? `: ${message}` : ''}`,
    ...sessions.map(({ name, title }) => `Session: ${name}  ${title}`),
    ...(sessions.length === 0 ? ['No session goes with it. To name one: --session NAME'] : []),
    ...(intent ? [`Workflow: ${intent}, with its unfinished artifacts`] : []),
    ...group(
      `${plural(commits.length, 'unpushed commit')}:`,
      commits.map(({ id, subject }) => `${id.slice(0, 7)} ${subject}`),
    ),
    ...group(
      `${plural(files.length, 'uncommitted file')}:`,
      files.map(({ path, status }) => `${status} ${oneLine(path)}`),
    ),
    ...(files.length === 0 ? ['No uncommitted files.'] : []),
    ...group('Left out, as they belong to other repositories:', leftOut.map(oneLine)),
    ...replaces.map((name) => `It replaces your waiting handover ${name}.`),
    remote
      ? `The code goes to ${remote} (${pushUrls(clone.repo, remote).join(', ')}), and the memory to ${sharedRemote(clone)}.`
      : `Nothing of the code is pushed, because ${whyLocal(clone)}.`,
  ].join('\n')
}
