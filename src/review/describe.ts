import { describeStanding, shortId, stillHolds } from '../knowledge/standing/standing.ts'
import { dayOf } from '../memory/paths.ts'
import { withReason } from '../memory/recorded.ts'
import { plural } from '../util/text.ts'
import type { PresentedDecision } from './present.ts'
import type { Explanation, Origin } from './why.ts'

const standingOf = ({ state, supersededBy, branch }: PresentedDecision) =>
  describeStanding({ state, by: supersededBy ?? undefined }, branch ?? undefined)

const marksOf = (decision: PresentedDecision) =>
  [decision.inferred && 'inferred', standingOf(decision)].filter(Boolean).join('; ')

/** The marks come first, so that nobody reads a retired decision as current. */
function decisionLine(decision: PresentedDecision): string {
  const marks = marksOf(decision)
  return `${marks && `[${marks}] `}${withReason(decision)}`
}

export function describeLog(decisions: readonly PresentedDecision[], highlight = (id: string) => id): string {
  const entries = decisions.map((decision) => {
    const { id, time, author, agent, session, commits, supersedes } = decision
    const labels = [
      `${author}${agent ? ` (${agent})` : ''}`,
      session && `session ${session}`,
      commits.length > 0 && `commit ${shortId(commits.at(-1) ?? '')}`,
      supersedes && `supersedes ${shortId(supersedes)}`,
    ]
    return `${highlight(shortId(id))}  ${dayOf(time)}  ${labels.filter(Boolean).join(', ')}\n  ${decisionLine(decision)}`
  })
  return entries.join('\n\n') || 'No decisions found.'
}

/** Outside code spans, a forge would take these for HTML, a link or a mention. */
const escaped = (text: string) =>
  text.replace(/(?<!`)`[^`]+`(?!`)|[<[\]`\\]|(?<!\w)@(?=\w)/g, (found) =>
    found === '@' ? '@<!-- -->' : found.length > 1 ? found : `\\${found}`,
  )

/** For a pull request's description: oldest first, with what no longer holds set apart. */
export function logAsMarkdown(decisions: readonly PresentedDecision[]): string {
  function section(heading: string, listed: readonly PresentedDecision[]): string[] {
    const bullets = listed.toReversed().map((decision) => {
      const marks = [decision.author, decision.inferred && 'inferred', !stillHolds(decision) && standingOf(decision)]
      const text = withReason(decision)
      return `- ${escaped(text)} _(${escaped(marks.filter(Boolean).join(', '))})_`
    })
    return bullets.length > 0 ? [`${heading}\n\n${bullets.join('\n')}`] : []
  }
  const retired = decisions.filter((decision) => !stillHolds(decision))
  const sections = [
    ...section('## Decisions', decisions.filter(stillHolds)),
    ...section('## No longer current', retired),
  ]
  return sections.join('\n\n') || 'No decisions found.'
}

function originLines({ name, title, author, agent, stage, request, decisions, deadEnds }: Origin): string[] {
  return [
    `Session   ${name} (${[author, agent].filter(Boolean).join(', ')})${title && title !== request ? `: ${title}` : ''}`,
    ...(stage ? [`Stage     ${stage}`] : []),
    ...(request ? [`Request   ${request}`] : []),
    ...decisions.map((decision) => `Decision  ${decisionLine(decision)} (${shortId(decision.id)})`),
    ...deadEnds.map((text) => `Dead end  [inferred] ${text}`),
  ]
}

export function describeExplanation({ target, commits, total }: Explanation, highlight = (id: string) => id): string {
  const place = `${target.path || 'this repository'}${target.line ? `:${target.line}` : ''}`
  if (total === 0) return `${place} is not committed yet. For decisions on the file: baton log ${target.path}`
  const entries = commits.map(({ id, time, author, subject, sessions }) => {
    const unlinked = `No session is linked to this commit. To link one: baton link ${shortId(id)} SESSION`
    const lines = sessions.length > 0 ? sessions.flatMap(originLines) : [unlinked]
    return [`${highlight(shortId(id))}  ${dayOf(time)}  ${author}  ${subject}`, ...lines].join('\n  ')
  })
  const others = total - commits.length
  if (commits.length === 0) return `No session is linked to the ${plural(total, 'commit')} that changed ${place}.`
  return [...entries, ...(others > 0 ? [`${plural(others, 'other commit')} changed ${place}.`] : [])].join('\n\n')
}
