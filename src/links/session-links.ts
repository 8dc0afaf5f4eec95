import type { Turn } from '../conversation/turn.ts'
import { type Commit, readCommits } from '../git/commits.ts'
import type { Draft } from '../memory/draft.ts'
import { readEvents } from '../memory/event.ts'
import type { LinkData } from '../memory/links.ts'
import { decisionLog } from '../memory/paths.ts'
import { decisionsOf, type RecordedDecision } from '../memory/recorded.ts'
import type { Session } from '../memory/session-file.ts'
import type { NamedSession } from '../sessions/current.ts'
import { uniqueBy } from '../util/collections.ts'
import { clip } from '../util/text.ts'
import { DAY_MS, HOUR_MS } from '../util/time.ts'
import { positionOf } from '../workflow/session/position.ts'
import { findShares, sharesOfSession } from './content/find-shares.ts'
import type { Share } from './content/match.ts'
import { workOf } from './content/work.ts'
import { type CommitContext, inferredConcerning, recordedConcerning } from './decisions.ts'
import type { Ledger, NewLink } from './ledger.ts'
import { encodeLines, turnsThatWrote } from './lines.ts'
import { type Evidence, type Outline, outlineOf } from './outline.ts'
import { askedIn, requestOf } from './requests.ts'
import { stepsLeadingTo } from './steps.ts'
import { type TranscriptCommit, transcriptCommitsIn } from './transcript-commits.ts'

/** As much as is known of a session: its transcript may be elsewhere, and it may not be stored yet. */
export interface Subject extends NamedSession {
  summary?: Session
  turns: readonly Turn[]
  roots: readonly string[]
  model?: string
  /** Its transcript's commits, and its part in each commit, where they were already worked out. */
  sighted?: readonly TranscriptCommit[]
  shares?: ReadonlyMap<string, Share | undefined>
}

const REQUEST_LENGTH = 400
const ASKED_LENGTH = 200
const MAX_ASKED = 12
/** The current stage is put in a link only for a commit this recent, since the workflow may have moved on. */
const STAGE_KNOWN_MS = HOUR_MS
const MAX_MONTHS = 24

const TYPED_BY_A_PERSON: Evidence['via'][] = ['content', 'files', 'shell']

const iso = (time: number) => new Date(time).toISOString()

function decisionsAround(draft: Draft, times: readonly number[]): RecordedDecision[] {
  const months = new Set<string>()
  const first = Math.min(...times) - DAY_MS
  for (let time = Math.max(...times) + DAY_MS; time >= first && months.size < MAX_MONTHS; time -= DAY_MS) {
    months.add(decisionLog(iso(time)))
  }
  return decisionsOf(readEvents(draft, ...months))
}

/** A transcript gives the time of a commit more closely than git does, where the commit ended its turn. */
function evidenceOf({ commit, turn }: TranscriptCommit, turns: readonly Turn[]): Evidence {
  const endedAt = Date.parse(turns.find(({ number }) => number === turn)?.endedAt ?? '')
  const isThen = endedAt >= commit.committedAt && endedAt < commit.committedAt + 1000
  return { commit, via: 'transcript', at: isThen ? endedAt : commit.committedAt + 999 }
}

interface Context {
  ledger: Ledger
  subject: Subject
  outline: Outline
  recorded: readonly RecordedDecision[]
  /** The session's own links, and those being made. */
  links: NewLink[]
}

function linkOf({ ledger, subject, outline, recorded, links }: Context, evidence: Evidence): NewLink {
  const { commit, via } = evidence
  const { person, redact } = ledger.draft.clone
  const { name: session, agent, summary } = subject
  const known = links.find((link) => link.commit === commit.id)
  const time = known?.time ?? iso(evidence.at)
  const branch = known?.branch ?? (evidence.branch ? redact(evidence.branch) : summary?.branch)
  const mark = outline.marks.get(commit.id)
  const share = subject.shares?.get(commit.id)
  const writing = share ? turnsThatWrote(share.lines) : []
  const leading = mark
    ? stepsLeadingTo(outline.steps, mark, { turns: new Set(writing), isAllEvidence: via === 'content' })
    : []
  const around: CommitContext = {
    session,
    items: summary?.items ?? [],
    steps: outline.steps,
    leading,
    files: commit.files,
    otherFiles: (summary?.files ?? []).filter((file) => !commit.files.includes(file)),
    lastTurn: mark?.turn,
  }

  const earlier = links.filter((link) => link.time < time && !link.data.from)
  const last = leading.at(-1)
  // A decision recorded later in the same turn also belongs to the commit, unless the turn goes on to more work.
  const endsTurn =
    !TYPED_BY_A_PERSON.includes(via) && last && outline.steps.findLast(({ turn }) => turn === last.turn) === last
  const period = {
    from:
      earlier
        .map((link) => link.time)
        .sort()
        .at(-1) ??
      summary?.startedAt ??
      time,
    to: endsTurn && last.turn.endedAt && last.turn.endedAt > time ? last.turn.endedAt : time,
    parent: commit.parents[0],
    ofParent: recorded.length > 0 ? ledger.of(commit.parents.slice(0, 1)).map((link) => link.session) : [],
    email: commit.committerEmail,
    branch,
    spent: new Set(earlier.flatMap(({ data }) => data.decisions.map(({ id }) => id))),
  }
  const envelope = {
    time,
    author: summary?.author ?? person.name,
    email: summary?.email ?? person.email,
    agent,
    session,
    commit: commit.id,
    branch,
  }
  const title = summary?.title ?? ''
  if (via === 'follow-up')
    return { ...envelope, data: { via, likely: true, title, request: '', files: [], decisions: [], lines: [] } }

  const request = redact(requestOf(subject, leading))
  const asked = askedIn(subject, writing.slice(0, MAX_ASKED), redact)
    .filter((one) => one.request !== request)
    .map((one) => ({ ...one, request: clip(one.request, ASKED_LENGTH) }))
  const data: LinkData = {
    via,
    title,
    request: clip(request, REQUEST_LENGTH),
    turns: mark && [leading[0]?.turn.number ?? mark.turn, mark.turn],
    entries: mark?.entries,
    files: [],
    decisions: [...recordedConcerning(recorded, around, period), ...inferredConcerning(around)],
    matched: share?.matched,
    lines: subject.shares?.has(commit.id) ? encodeLines(share?.lines ?? new Map(), redact) : undefined,
    asked: asked.length > 0 ? asked : undefined,
    model: share && subject.model,
  }
  return { ...envelope, data }
}

/** Adds the session's part in those commits for which it is not known yet. The last may have run ahead of its transcript. */
function withShares(draft: Draft, subject: Subject, commits: readonly Commit[], linked: readonly NewLink[]): Subject {
  const isSettled = (link: NewLink) => link.data.lines && (link.data.lines.length > 0 || link !== linked.at(-1))
  const settled = new Set(linked.filter(isSettled).map(({ commit }) => commit))
  const open = commits.filter(({ id }) => !settled.has(id) && !subject.shares?.has(id))
  if (open.length === 0 || subject.turns.length === 0) return subject
  const undatedAt = Date.parse(subject.summary?.startedAt ?? '')
  const work = workOf(subject.turns, { session: subject.name, roots: subject.roots, undatedAt })
  const found = findShares(draft.clone.repo, open, [work])
  return { ...subject, shares: new Map([...(subject.shares ?? []), ...sharesOfSession(found, subject.name)]) }
}

/**
 * Links the claimed commits and those in the transcript to the session, and brings its last links up to date.
 * Nothing reaches the draft until the ledger is written. False if the session has no commits.
 */
export async function linkSession(
  ledger: Ledger,
  subject: Subject,
  claimed: readonly Evidence[] = [],
): Promise<boolean> {
  const { draft } = ledger
  const sighted = subject.sighted ?? transcriptCommitsIn(draft.clone, subject.turns)
  const linked = ledger.of([subject.name])
  const unfinished = linked.filter(({ data }) => data.via === 'session' && !data.from).slice(-1)
  const revisited = [
    ...readCommits(
      draft.clone.repo,
      unfinished.map(({ commit }) => commit),
    ).values(),
  ].map((commit): Evidence => ({ commit, via: 'session', at: commit.committedAt }))
  const inferred = claimed.filter(({ via }) => via !== 'session' && via !== 'manual')
  const seen = [...sighted.map((one) => evidenceOf(one, subject.turns)), ...revisited]
  const all = [...claimed.filter((one) => !inferred.includes(one)), ...seen, ...inferred]
  const evidence = uniqueBy(all, ({ commit }) => commit.id).sort((a, b) => a.at - b.at)
  if (evidence.length === 0) return false

  const times = [...evidence.map(({ at }) => at), Date.parse(subject.summary?.startedAt ?? '')].filter(Boolean)
  const made = claimed.filter(({ via }) => via !== 'follow-up')
  const outline = outlineOf(subject.turns, subject.roots, { sighted, linked, claimed: made })
  const commits = evidence.map(({ commit }) => commit)
  const context: Context = {
    ledger,
    subject: withShares(draft, subject, commits, linked),
    outline,
    recorded: decisionsAround(draft, times),
    links: [...linked],
  }
  const position = await positionOf(draft.base, subject)
  const links = evidence.map((one) => {
    const link = linkOf(context, one)
    if (linked.some(({ commit }) => commit === link.commit)) return link
    context.links.push(link)
    const isRecent = Math.abs(Date.now() - one.at) < STAGE_KNOWN_MS
    return position && isRecent
      ? { ...link, data: { ...link.data, stage: position.stage, intent: position.intent } }
      : link
  })
  ledger.add(links)
  return true
}
