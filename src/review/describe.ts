import { labelled, shortId } from '../knowledge/standing/standing.ts'
import { dayOf } from '../memory/paths.ts'
import { withReason } from '../memory/recorded.ts'
import type { PresentedDecision } from './present.ts'

export const decisionLine = (decision: PresentedDecision) =>
  labelled([decision.inferred && 'inferred', decision.label].filter(Boolean).join('; '), withReason(decision))

const nothingIn = (section: string) =>
  section === 'Decisions' ? 'No decisions found.' : `Nothing found under ${section}.`

export function describeLog(
  decisions: readonly PresentedDecision[],
  highlight = (id: string) => id,
  section = 'Decisions',
): string {
  const entries = decisions.map((decision) => {
    const { id, time, author, agent, session, commits, supersedes, repeats } = decision
    const labels = [
      `${author}${agent ? ` (${agent})` : ''}`,
      session && `session ${session}`,
      commits.length > 0 && `commit ${shortId(commits.at(-1) ?? '')}`,
      supersedes && `supersedes ${shortId(supersedes)}`,
      repeats.length > 0 && `said ${repeats.length + 1} times`,
    ]
    return `${highlight(shortId(id))}  ${dayOf(time)}  ${labels.filter(Boolean).join(', ')}\n  ${decisionLine(decision)}`
  })
  return entries.join('\n\n') || nothingIn(section)
}

/** Outside code spans, a forge would take these for HTML, a link or a mention. */
const escaped = (text: string) =>
  text.replace(/(?<!`)`[^`]+`(?!`)|[<[\]`\\]|(?<!\w)@(?=\w)/g, (found) =>
    found === '@' ? '@<!-- -->' : found.length > 1 ? found : `\\${found}`,
  )

/** For a pull request's description: oldest first, with what no longer holds set apart. */
export function logAsMarkdown(decisions: readonly PresentedDecision[], title = 'Decisions'): string {
  function section(heading: string, listed: readonly PresentedDecision[]): string[] {
    const bullets = listed.toReversed().map((decision) => {
      // Whether a pull request's own decisions are merged goes without saying.
      const label = decision.label
        .replace(/(^|; )(merged|(not merged|unconfirmed): on \S+?)(?=; |$)/, '')
        .replace(/^; /, '')
      const marks = [decision.author, decision.inferred && 'inferred', label]
      const text = withReason(decision)
      return `- ${escaped(text)} _(${escaped(marks.filter(Boolean).join(', '))})_`
    })
    return bullets.length > 0 ? [`${heading}\n\n${bullets.join('\n')}`] : []
  }
  const retired = decisions.filter(({ holds }) => !holds)
  const sections = [
    ...section(
      `## ${title}`,
      decisions.filter(({ holds }) => holds),
    ),
    ...section('## No longer current', retired),
  ]
  return sections.join('\n\n') || nothingIn(title)
}
