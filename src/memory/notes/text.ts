import { clip, plural } from '../../util/text.ts'
import { isDeadEnd } from '../dead-ends.ts'
import type { LinkEvent, LinkedDecision } from '../links.ts'
import { withReason } from '../recorded.ts'

const MAX_SESSIONS = 3
const MAX_DECISIONS = 6
const TITLE_LENGTH = 80
const DECISION_LENGTH = 300

function sessionLine({ session, author, agent, data }: LinkEvent): string {
  const by = [author, agent, data.likely && 'a guess'].filter(Boolean).join(', ')
  return `Session: ${session}${by && ` (${by})`}${data.title && `: ${clip(data.title, TITLE_LENGTH)}`}`
}

function decisionLine({ text, why, inferred }: LinkedDecision): string {
  const said = withReason({ text: clip(text, DECISION_LENGTH), why: why && clip(why, DECISION_LENGTH), inferred })
  if (isDeadEnd({ text, inferred })) return said
  return `Decision${inferred ? ' (inferred)' : ''}: ${said}`
}

/** The note of one commit, from its links. It stays short however many there are. */
export function noteOf(commit: string, links: readonly LinkEvent[]): string {
  const decisions = [...new Map(links.flatMap(({ data }) => data.decisions).map((one) => [one.text, one])).values()]
  decisions.sort((a, b) => Number(a.inferred) - Number(b.inferred))
  const { stage, intent } = links.findLast(({ data }) => data.stage)?.data ?? {}
  const more = [
    links.length > MAX_SESSIONS && plural(links.length - MAX_SESSIONS, 'more session'),
    decisions.length > MAX_DECISIONS && plural(decisions.length - MAX_DECISIONS, 'more decision'),
  ].filter(Boolean)
  const lines = [
    ...links.slice(0, MAX_SESSIONS).map(sessionLine),
    stage && `Stage: ${stage}${intent ? ` (${intent})` : ''}`,
    ...decisions.slice(0, MAX_DECISIONS).map(decisionLine),
    more.length > 0 && `And ${more.join(' and ')}: baton why ${commit.slice(0, 12)}`,
  ]
  return `${lines.filter(Boolean).join('\n')}\n`
}
