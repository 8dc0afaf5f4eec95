import { revisionsBetween } from '../git/work/revisions.ts'
import { type Scratch, shownPath } from '../git/work/scratch.ts'
import type { CommitMessage, Work } from '../git/work/snapshot.ts'
import { createRedactor, findSecrets } from '../redact/redactor.ts'
import { UserError } from '../util/errors.ts'
import { oneLine } from '../util/text.ts'

const SHOWN = 10

/** In a binary file only runs of readable characters can hold a secret. */
const readable = (text: string) => (text.includes('\0') ? (text.match(/[ -~]{16,}/g) ?? []).join('\n') : text)

function addedSecrets(before: string, after: string, patterns: readonly string[]) {
  const found = findSecrets(readable(after), patterns)
  if (found.length === 0) return found
  const known = new Set(readable(before).split('\n'))
  const lines = readable(after).split('\n')
  return found.filter(({ line }) => {
    // Every private key opens with the same line, so the next two lines are needed to tell keys apart.
    const length = lines[line - 1]?.includes('-----BEGIN') ? 3 : 1
    return lines.slice(line - 1, line - 1 + length).some((text) => !known.has(text))
  })
}

function placesOfSecrets(
  scratch: Scratch,
  { from, to, where }: { from: string; to: string; where: string },
  patterns: readonly string[],
): string[] {
  const named = (path: string) => oneLine(createRedactor(patterns)(path))
  const newPaths = scratch.changes(from, to).flatMap(({ path, before }) => (before ? [] : shownPath(path)))
  const places = newPaths.flatMap((path) =>
    findSecrets(path, patterns).map(({ kind }) => `the name of ${named(path)}${where} (${kind})`),
  )
  for (const { path, before, after } of revisionsBetween(scratch, from, to)) {
    for (const { kind, line } of addedSecrets(before, after, patterns))
      places.push(`${named(path)}:${line}${where} (${kind})`)
  }
  return places
}

/** Every version that would leave counts: a secret that a later commit removed, or that is only staged, too. */
export function assertNoSecrets(
  scratch: Scratch,
  work: Work,
  commits: readonly CommitMessage[],
  patterns: readonly string[],
): void {
  const empty = scratch.emptyTree()
  const inCommit = (id: string) => ` in commit ${id.slice(0, 7)}`
  const added = (from: string, to: string, where: string) => placesOfSecrets(scratch, { from, to, where }, patterns)
  const places = [
    ...commits.flatMap(({ id, message }) =>
      findSecrets(message, patterns).map(({ kind }) => `the message${inCommit(id)} (${kind})`),
    ),
    ...added(work.staged, work.files, ''),
    ...added(work.base ?? empty, work.staged, ' as staged'),
    // A merge adds only what none of its parents has. Each of those is pushed already, or is checked in its turn.
    ...commits.flatMap(({ id, parents }) =>
      (parents.length > 0 ? parents : [empty])
        .map((parent) => added(parent, id, inCommit(id)))
        .reduce((some, others) => some.filter((place) => others.includes(place))),
    ),
  ]
  if (places.length === 0) return
  const listed = [...places.slice(0, SHOWN), ...(places.length > SHOWN ? [`and ${places.length - SHOWN} more`] : [])]
  throw new UserError(`Nothing was handed over, because the work holds a secret:\n  ${listed.join('\n  ')}`, {
    hint: 'Remove it, or have git ignore the file. If it is staged or committed, unstage it or amend that commit too.',
  })
}
