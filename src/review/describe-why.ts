import { shortId } from '../knowledge/standing/standing.ts'
import { dayOf } from '../memory/paths.ts'
import { oneLine, paragraphs, plural } from '../util/text.ts'
import { decisionLine } from './describe.ts'
import type { PresentedDecision } from './present.ts'
import type { Explanation, Origin } from './why.ts'

const COPIED = 'carried over from the commit that this one replaces or copies'
const EVIDENCE = new Map([
  ['session', 'the agent ran the commit'],
  ['transcript', 'its transcript shows the commit'],
  ['manual', 'linked by hand'],
  ['files', 'weak: it edited these files, and its transcript lacks the lines'],
  ['shell', 'weak: it changed these files through the shell'],
  ['rewrite', COPIED],
  ['cherry-pick', COPIED],
  ['squash', 'carried over from the commits that were squashed'],
])

function evidenceOf({ via, likely, matched, turn }: Origin): string {
  if (likely) return 'a guess: the same person went on with its work soon after its transcript ends'
  const [own = 0, all = 0] = matched ?? []
  const share = own > 0 && `it made ${own} of ${plural(all, 'telling change')}`
  return [turn && `turn ${turn} wrote this line`, EVIDENCE.get(via), share].filter(Boolean).join('; ') || via
}

const withId = (decision: PresentedDecision) => `${decisionLine(decision)} (${shortId(decision.id)})`

function originLines(origin: Origin): string[] {
  const { name, title, author, agent, stage, request, decisions, deadEnds } = origin
  return [
    `Session   ${name} (${[author, agent].filter(Boolean).join(', ')})${title && title !== request ? `: ${title}` : ''}`,
    `Evidence  ${evidenceOf(origin)}`,
    ...(stage ? [`Stage     ${stage}`] : []),
    ...(request ? [`Request   ${request}`] : []),
    ...decisions.map((decision) => `Decision  ${withId(decision)}`),
    ...deadEnds.map((text) => `Dead end  [inferred] ${text}`),
  ]
}

function offers({ likelySessions, earlierDecisions }: Explanation): string[] {
  const sessions = likelySessions.map(
    ({ name, author, agent, title, reason }) => `${name} (${author}, ${agent}): ${title} [${reason}]`,
  )
  const section = (heading: string, lines: readonly string[]) =>
    lines.length > 0 ? [heading, ...lines].join('\n  ') : []
  return [
    section('Likely sessions (not certain):', sessions),
    section('Earlier reasons for this file (not for this line):', earlierDecisions.map(withId)),
  ].flat()
}

export function describeExplanation(explanation: Explanation, highlight = (id: string) => id): string {
  const { repository, target, commits, total } = explanation
  const heading = repository !== null && `In the repository ${oneLine(repository)} (run further commands there):`
  const place = `${target.path || 'this repository'}${target.line ? `:${target.line}` : ''}`
  if (total === 0)
    return paragraphs(heading, `${place} is not committed yet. For decisions on the file: baton log ${target.path}`)
  const entries = commits.map(({ id, time, author, subject, sessions }) => {
    const unlinked = `No session is linked to this ${target.line ? 'line' : 'commit'}. To link one: baton link ${shortId(id)} SESSION`
    const lines = sessions.length > 0 ? sessions.flatMap(originLines) : [unlinked]
    return [`${highlight(shortId(id))}  ${dayOf(time)}  ${author}  ${subject}`, ...lines].join('\n  ')
  })
  const others = total - commits.length
  const rest =
    commits.length === 0
      ? `No session is linked to the ${plural(total, 'commit')} that changed ${place}.`
      : others > 0 && `${plural(others, 'other commit')} changed ${place}.`
  return paragraphs(heading, ...entries, rest, ...offers(explanation))
}
