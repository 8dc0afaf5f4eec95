import { changedFiles } from '../../git/work-tree.ts'
import type { Session } from '../../memory/session-file.ts'
import { privateSessionNames } from '../../sessions/private.ts'
import { type Candidate, KEY, type RecallIndex } from '../index/entry.ts'
import { tryRecallIndex, withRecallIndex } from '../index/store.ts'
import { forFiles, touchedFile } from '../select/for-file.ts'
import type { BriefContext } from './context.ts'

/** What the whole history has on this branch and these files. The digest has only the newest days. */
export interface Nearby {
  /** The files with uncommitted changes. */
  changed: string[]
  sessions: Session[]
  lessons: Candidate[]
}

const SESSIONS_ON_BRANCH = 8
const SESSIONS_ON_FILE = 2
const FILES_LOOKED_UP = 6

export function nearby({
  clone: { repo },
  memory,
  head,
  harness,
  changed = memory.tip ? changedFiles(repo) : [],
}: BriefContext): Nearby {
  function select(index: RecallIndex) {
    const kept = privateSessionNames(repo)
    const sessionsWith = (key: string, limit: number) =>
      index
        .postings(key)
        .listed.slice(0, limit)
        .map(([number]) => index.entry(number))
        .flatMap((entry) => ('record' in entry || kept.has(entry.name) ? [] : entry))
    const onBranch = head.branch ? sessionsWith(KEY.branch(head.branch), SESSIONS_ON_BRANCH) : []
    const onFiles = changed
      .slice(0, FILES_LOOKED_UP)
      .flatMap((path) => sessionsWith(KEY.edited(path), SESSIONS_ON_FILE))
    const files = [...new Set([...changed, ...onBranch.flatMap(({ files }) => files)])].slice(0, FILES_LOOKED_UP)
    const situation = { branch: head.branch, files, briefed: [], isLeftOut: (name: string) => kept.has(name) }
    const lessons = forFiles(
      index,
      files.map((path) => touchedFile(repo.root, path)),
      situation,
    )
    return { sessions: [...onBranch, ...onFiles], lessons }
  }
  // A hook does without the index rather than wait for it.
  const found = harness ? tryRecallIndex(memory, select) : withRecallIndex(memory, select)
  return { changed, sessions: [], lessons: [], ...found }
}
