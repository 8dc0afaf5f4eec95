import type { Commit } from '../../git/commits.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Link } from '../../memory/links.ts'
import { groupBy } from '../../util/collections.ts'
import type { Evidence } from '../outline.ts'
import { type TranscriptCommit, transcriptCommitsOfEach } from '../transcript-commits.ts'
import { type Claim, madeAt, writersOf } from './claims.ts'
import { Committed } from './committed.ts'
import { searchCommits } from './find-shares.ts'
import { endedJustBefore, followedUp, type Known, sizeableAmong } from './follow-ups.ts'
import type { Share } from './match.ts'
import type { Worked } from './read-work.ts'

export interface PastClaim extends Claim {
  session: Worked
  evidence: Evidence[]
  shares: Map<string, Share | undefined>
  sighted: TranscriptCommit[]
}

/** Matches a history with its sessions, one stretch of commits after another. */
export class PastSearch implements Known {
  readonly committed = new Committed()
  private readonly sessionsByCommit: Map<string, string[]>
  private readonly authors = new Set<string>()

  /** Follow-ups are guessed only for commits before `guessesUntil`. */
  constructor(
    private readonly clone: Clone,
    links: readonly Link[],
    private readonly guessesUntil: number,
  ) {
    const linksOf = [...groupBy(links, ({ commit }) => commit)]
    this.sessionsByCommit = new Map(linksOf.map(([commit, own]) => [commit, own.map(({ session }) => session)]))
  }

  sessionsOf(commit: string): readonly string[] {
    return this.sessionsByCommit.get(commit) ?? []
  }

  isAuthorOf(session: string, email: string): boolean {
    return this.authors.has(`${session} ${email}`)
  }

  private note({ id, authorEmail }: Commit, session: string): void {
    this.sessionsByCommit.set(id, [...new Set([...this.sessionsOf(id), session])])
    this.authors.add(`${session} ${authorEmail}`)
  }

  /** The commits must come parents first, after those of the last call. */
  claimsOn(commits: readonly Commit[], sessions: readonly Worked[]): PastClaim[] {
    const { repo, person } = this.clone
    const conversations = sessions.map(({ conversation }) => conversation.turns)
    const sightings = transcriptCommitsOfEach(this.clone, conversations, commits)
    const claims = new Map(
      sessions.map((session, at): [string, PastClaim] => {
        return [session.name, { session, evidence: [], shares: new Map(), sighted: sightings[at] ?? [] }]
      }),
    )
    for (const [name, { sighted }] of claims) for (const { commit } of sighted) this.note(commit, name)

    const works = sessions.map(({ work }) => work)
    const findings = searchCommits(repo, commits, works, this.committed)
    const mayFollowUp = (commit: Commit) =>
      commit.committedAt < this.guessesUntil && sessions.some((session) => endedJustBefore(session, commit))
    const unexplained = findings.filter((finding) => writersOf(finding, () => false).length === 0)
    const sizeable = sizeableAmong(repo, unexplained.map(({ commit }) => commit).filter(mayFollowUp))

    for (const finding of findings) {
      const { commit, shares } = finding
      const isUnlinked = this.sessionsOf(commit.id).length === 0
      const isUsersOwn = (name: string) =>
        commit.authorEmail === person.email || this.isAuthorOf(name, commit.authorEmail)
      const writers = writersOf(finding, (name) => isUnlinked && isUsersOwn(name))
      const guess = isUnlinked && writers.length === 0 && sizeable.has(commit.id) && followedUp(commit, sessions, this)
      if (guess) writers.push([guess.name, 'follow-up'])
      for (const [name, via] of writers) {
        claims.get(name)?.evidence.push({ commit, via, at: madeAt(commit) })
        this.note(commit, name)
      }
      for (const name of this.sessionsOf(commit.id)) {
        const share = shares.find(({ session }) => session === name)
        claims.get(name)?.shares.set(commit.id, share)
        this.note(commit, name)
      }
    }
    return [...claims.values()].filter(({ evidence, sighted }) => evidence.length + sighted.length > 0)
  }
}
