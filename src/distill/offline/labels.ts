/** Where the author labelled a sentence or its list, as with "Next:" or a heading "Decisions", nothing needs guessing. */
import type { Candidate } from './candidates.ts'
import type { Role } from './classifier/roles.ts'

const LABELS: [Role, heading: RegExp, opening: RegExp][] = [
  [
    'nextStep',
    /^(?:next steps?|remaining(?: work)?|to-?dos?|pending tasks|follow[ -]?ups?):?$/i,
    /^(?:next(?: steps?| up)?[:,]|to-?do:) /i,
  ],
  ['decision', /^(?!open|pending)(?:\w+ ){0,2}decisions?(?: made| locked| taken| so far)?:?$/i, /^decision: /i],
  ['deadEnd', /^(?:dead ends?|rejected(?: alternatives)?):?$/i, /^(?:dead end|rejected): /i],
]

export function labelledRole({ text, source, passage }: Candidate): Role | undefined {
  const topic = passage.kind === 'item' ? passage.topic : ''
  const role = LABELS.find(([, heading, opening]) => heading.test(topic) || opening.test(text))?.[0]
  // Between tool calls, "next" is about the next minute.
  return role === 'nextStep' && source === 'betweenTools' ? undefined : role
}
