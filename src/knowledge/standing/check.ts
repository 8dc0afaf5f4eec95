import { crc32 } from 'node:zlib'
import { type Branch, listBranches } from '../../git/branches.ts'
import { shallowBoundary } from '../../git/history.ts'
import { peekBranches } from '../../git/peek-ref.ts'
import { type Head, readHead } from '../../git/work-tree.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Decision } from '../../memory/decisions.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { cachedAnswers } from './answers.ts'
import { codeBranches, memoryBranchOf } from './branches.ts'
import type { Step } from './done-steps.ts'
import type { Citing } from './lost-code.ts'
import { type CodeEvidence, subjectOf, type Verdict } from './subject.ts'

/** The questions that only git can answer. Each answer is cached, and the code that finds it loads only on a miss. */
export class CodeCheck {
  /** Changes when a branch moves or older history arrives. */
  readonly basis: string
  private readonly listed: Branch[] | undefined

  constructor(
    private readonly clone: Clone,
    readonly head: Head = readHead(clone.repo),
  ) {
    const memoryBranch = memoryBranchOf(clone)
    const peeked = peekBranches(clone.repo, (ref) => !ref.endsWith(`/${memoryBranch}`))
    this.listed = peeked === undefined ? listBranches(clone.repo) : undefined
    const stamp = peeked ?? this.listed?.filter(({ name }) => name !== memoryBranch)
    this.basis = String(crc32(JSON.stringify([stamp, head, shallowBoundary(clone.repo)])))
  }

  /** What became of each item's commits and branch. */
  async verdicts(items: readonly Decision[], evidence: CodeEvidence): Promise<Verdict[]> {
    const { clone, head, basis } = this
    const subjects = items.map((item) => subjectOf(item, evidence.links, clone.person))
    const verdicts = await cachedAnswers(clone.repo, { name: 'standing-4', basis }, subjects, async (open) =>
      (await import('./judge.ts')).judge(clone.repo, codeBranches(clone, this.listed), head, open, evidence),
    )
    return verdicts.map((verdict) => verdict ?? { state: 'current' })
  }

  /** For each, the paths and symbols that the checked-out code has lost. */
  async lostCode(all: readonly Citing[], timeoutMs: number): Promise<(string[] | undefined)[]> {
    const { repo } = this.clone
    const { commit } = this.head
    if (!commit) return []
    return cachedAnswers(repo, { name: 'lost-code-1', basis: commit }, all, async (open) =>
      (await import('./lost-code.ts')).findLostCode(repo, commit, open, Date.now() + timeoutMs),
    )
  }

  /** For each, the commit or the session that did it. */
  doers(memory: Snapshot, steps: readonly Step[], mayLag: boolean): Promise<(string | undefined)[]> {
    const { clone, head } = this
    return cachedAnswers(
      clone.repo,
      { name: 'done-steps-1', basis: `${this.basis} ${memory.tip}` },
      steps,
      async (open) => (await import('./done-steps.ts')).findDoers(clone, memory, head, open, mayLag),
    )
  }
}
