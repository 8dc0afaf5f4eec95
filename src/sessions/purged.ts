import { realpathSync, rmSync, statSync } from 'node:fs'
import { personalRulesPath } from '../config/find-files.ts'
import type { Repo } from '../git/repo.ts'
import type { Phrase } from '../memory/forget/phrase.ts'
import type { Tombstone } from '../memory/forget/tombstone.ts'
import { localPath } from '../memory/local.ts'
import { listFolder, readText, writeAtomically } from '../util/files.ts'
import { NOTEBOOK } from './model-due.ts'
import { sessionKey } from './session-ref.ts'

/** Removes the local state of purged sessions, and every saved reading, title and model's note, since any may quote them. */
export function dropPurgedState(repo: Repo, purged: readonly Tombstone[]): void {
  const endings = purged.flatMap(({ source }) => (source ? sessionKey({ agent: '', id: source }) : []))
  const folders = listFolder(localPath(repo, 'sessions')).filter((key) => endings.some((end) => key.endsWith(end)))
  const notes = listFolder(localPath(repo, 'sessions')).flatMap((key) =>
    [NOTEBOOK, 'glance'].map((file) => localPath(repo, 'sessions', key, file)),
  )
  for (const path of [
    localPath(repo, 'readings'),
    ...notes,
    ...folders.map((key) => localPath(repo, 'sessions', key)),
  ]) {
    rmSync(path, { recursive: true, force: true })
  }
}

/** Takes the lines that hold a phrase out of the log of problems, the personal rules, and any index that `baton edit` left behind. */
export function dropLocalLines(repo: Repo, phrases: readonly Phrase[]): void {
  const drafts = listFolder(localPath(repo)).filter((name): name is `MEMORY.${string}.md` =>
    /^MEMORY\..+\.md$/.test(name),
  )
  const paths = (['problems.jsonl', ...drafts] as const).map((name) => localPath(repo, name))
  for (const path of [...paths, personalRulesPath()]) {
    const lines = readText(path)?.split('\n') ?? []
    const kept = lines.filter((line) => !phrases.some((phrase) => phrase.isIn(line)))
    if (kept.length < lines.length) writeAtomically(realpathSync(path), kept.join('\n'), { mode: statSync(path).mode })
  }
}
