import { paragraphs } from '../../util/text.ts'
import { headingOf, INFERRED_NOTICE, type Line, type Outline } from './outline.ts'

const bullet = ({ text, note }: Line) => `- ${text}${note ? ` [${note}]` : ''}`

export function reviewAsText({ title, summary, parts }: Outline, bold = (text: string) => text): string {
  const isCut = parts.some(({ more }) => more > 0)
  const isFromSessions = parts.some(({ lines }) => lines.some(({ source }) => source))
  return paragraphs(
    `${bold(title)}\n${summary}`,
    parts.flatMap((part) => [bold(headingOf(part)), ...part.lines.map(bullet)]).join('\n'),
    [isFromSessions && INFERRED_NOTICE, isCut && 'More: --all'].filter(Boolean).join(' '),
  )
}
