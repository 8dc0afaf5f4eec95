import type { Branches } from '../../git/branches.ts'
import { readCommits } from '../../git/commits.ts'
import { listMerges } from '../../git/merges.ts'
import { revertedAmong } from '../../git/reach.ts'
import type { Repo } from '../../git/repo.ts'
import { findMerge, isRevertedByRequest } from './find-merge.ts'
import type { CodeEvidence, Subject, Verdict } from './subject.ts'

const UNSETTLED: readonly Verdict['state'][] = ['on-branch', 'elsewhere', 'abandoned']

/** The verdicts, with `merged` for the work that only the message of a merge or a squash shows to be on main. */
export function withNamedMerges(
  repo: Repo,
  branches: Branches,
  subjects: readonly Subject[],
  verdicts: readonly Verdict[],
  evidence: CodeEvidence,
): Verdict[] {
  const isUnsettled = (subject: Subject, at: number) =>
    subject.branch && UNSETTLED.includes(verdicts[at]?.state ?? 'current')
  const unsettled = subjects.filter(isUnsettled)
  const mainTips = branches.tips.get(branches.main ?? '') ?? []
  if (unsettled.length === 0) return [...verdicts]
  const merges = listMerges(repo, mainTips, Math.min(...unsettled.map(({ startedAt }) => Date.parse(startedAt))))
  if (merges.length === 0) return [...verdicts]

  const known = readCommits(
    repo,
    unsettled.flatMap(({ commits, sessionCommits }) => [...commits, ...sessionCommits]),
  )
  const changed = new Map<string, string[] | undefined>()
  function filesOf(commit: string): string[] | undefined {
    if (!changed.has(commit)) changed.set(commit, readCommits(repo, [commit]).get(commit)?.files)
    return changed.get(commit)
  }
  let said: Map<string, string[]> | undefined
  function mergeOf({ branch = '', session = '', startedAt, time, commits, sessionCommits, files }: Subject) {
    // A session may go on after its branch is merged. On a branch that still exists, what it then does is not merged.
    const earliest = Date.parse(branches.tips.has(branch) ? time : startedAt)
    const committed = commits.flatMap((id) => known.get(id)?.authoredAt ?? [])
    return findMerge(merges, {
      branch,
      since: committed.length > 0 ? Math.min(...committed) : earliest,
      texts() {
        said ??= evidence.sessionTexts?.(unsettled)
        const subjects = (commits.length > 0 ? commits : sessionCommits).flatMap((id) => known.get(id)?.subject ?? [])
        return [...subjects, ...(said?.get(session) ?? [])]
      },
      shareOfFiles: (commit) =>
        files.length > 0 ? files.filter((file) => filesOf(commit)?.includes(file)).length / files.length : undefined,
    })
  }

  const found = new Map(unsettled.map((subject) => [subject, mergeOf(subject)]))
  const reverted = revertedAmong(repo, mainTips, [
    ...new Set([...found.values()].flatMap((each) => each?.commit ?? [])),
  ])
  return verdicts.map((verdict, at) => {
    const subject = subjects[at]
    const merge = subject && found.get(subject)
    if (!merge) return verdict
    const isReverted = reverted.has(merge.commit) || isRevertedByRequest(merges, merge)
    return { state: isReverted ? 'reverted' : 'merged', landed: merge.commit }
  })
}
