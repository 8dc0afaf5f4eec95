import { bullets, heading, markdownOf, paragraph } from '../markdown.ts'
import { headingOf, INFERRED_NOTICE, type Outline } from './outline.ts'

export function reviewAsMarkdown({ title, summary, parts }: Outline): string {
  const isCut = parts.some(({ more }) => more > 0)
  return markdownOf([
    heading(3, title),
    paragraph(summary),
    ...parts.flatMap((part) => [heading(4, headingOf(part)), bullets(part.lines)]),
    paragraph(`From Baton's memory. ${INFERRED_NOTICE}${isCut ? ' More: `baton review --all`' : ''}`),
  ])
}
