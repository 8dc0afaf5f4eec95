/** What the decisions' scorer sees of a statement: its words, whether it names its subject, and its part in the session. */
import { groupBy } from '../../util/collections.ts'
import { wordFeatures } from './classifier/features.ts'
import { flags, steps } from './classifier/scorer.ts'
import { themesIn, weightOfSubject } from './classifier/themes.ts'
import type { Reading } from './reading.ts'
import { reasonIn } from './reason.ts'
import { LEANS_BACK } from './sentences.ts'
import type { Statement } from './statement.ts'
import { isExact, shareIn, termsOf } from './terms.ts'
import type { Thought } from './thoughts.ts'
import { typeOfSubject } from './title/wording.ts'

const CONTRAST = / (?:instead of|rather than|in favou?r of|no longer) |, not /
/** Where the choice ends, and its alternative or its reason begins. */
const END_OF_CHOICE = / (?:instead of|rather than|because|since|so|to (?:avoid|prevent|ensure)) |\. /
/** "Uses a cache" and "All now retry" leave out what they are about. */
export const LACKS_SUBJECT =
  /^(?:I (?:did not|also)|you|both|(?:now )?(?:uses|\w+ly \w+s)|now \w+s|(?:all|each) |\w+ (?:this|that|it|them|with|to)|default is)\b/i
const LABEL = /^(.{2,60}?)(?::| [-–—]) (?=\S)/

function shapeOf(text: string): string[] {
  const [choice = ''] = text.split(END_OF_CHOICE, 1)
  const reason = reasonIn(text)
  const [labelled = '', label] = LABEL.exec(text) ?? []
  const terms = termsOf(text)
  const prose = text.replace(/`[^`]*`/g, '')
  return [
    ...steps('length', text.length, [45, 60, 80, 110, 150, 220]),
    ...steps('plain terms', terms.filter((term) => !isExact(term)).length, [2, 4, 6, 9, 13]),
    ...steps('terms of choice', termsOf(choice).length, [2, 3, 5, 8]),
    ...steps('terms of reason', termsOf(reason ?? '').length, [1, 3, 6]),
    ...steps('code', 1 - prose.length / text.length, [0.2, 0.4, 0.6]),
    ...steps('subject', weightOfSubject(text), [-1, 0, 1, 2, 4]),
    ...steps('clauses', prose.split(/[;,] /).length, [3, 5]),
    ...(label ? [/[./]\w/.test(label) ? 'file label' : 'label'] : []),
    ...wordFeatures(text.slice(labelled.length, labelled.length + 30))
      .filter((feature) => label && feature.startsWith('opens'))
      .map((feature) => `after label ${feature}`),
    ...flags({
      contrast: CONTRAST.test(text),
      'contrast and reason': CONTRAST.test(text) && reason !== undefined,
      'open contrast': /\binstead(?:\. |\.?$)/.test(text),
      'joined cause': text.includes('. Why: '),
      'subject then now': /^(?!now).{3,70}? (?:now|no longer|always|never|only) \w/i.test(text),
      swap: /\b(?:replac|switch|mov|chang|migrat)\w+ .{2,80}? (?:with|to) /i.test(text),
      condition: /\b(?:when|unless|only if)\b/i.test(text),
      located: /\blines? \d|\w:\d+\b|\bL\d+/i.test(text),
      personal: /\b(?:I|you|your|me)\b/i.test(prose),
      'swap of names': /(?:instead of|rather than) (?:\w+ ){0,2}(?:`|\w+[.(_A-Z]\w)/.test(text),
      leans: LEANS_BACK.test(text),
      'no subject': LACKS_SUBJECT.test(text.slice(labelled.length)),
      arrow: text.includes('→'),
    }),
  ]
}

/** A function, since what it needs of the session is worked out once. */
export function decisionFeaturesIn({
  statements,
  centrality,
}: Pick<Reading, 'statements' | 'centrality'>): (said: Statement, thought: Thought) => string[] {
  const byTurn = groupBy(statements, ({ turn }) => turn)
  const asked = new Set(statements.flatMap(({ speaker, terms }) => (speaker === 'user' ? terms : [])))
  return (said, thought) => {
    const { source, passage, position } = thought
    const turn = byTurn.get(said.turn) ?? []
    const commit = turn
      .slice(0, turn.findIndex((other) => other.thought === thought) + 1)
      .findLast((other) => other.thought?.source === 'subject')
    const isRetold = turn.some((other) => other.thought?.source !== source && shareIn(said.terms, other.terms) >= 0.4)
    const words = wordFeatures(said.text)
    return [
      'always',
      source,
      `${source} ${passage.kind}`,
      ...steps(`${source} position`, position, [1, 3, 8]),
      ...(commit?.thought ? [`type ${typeOfSubject(commit.thought.opening)}`] : []),
      ...(commit ? themesIn(commit.text).map((theme) => `commit ${theme}`) : []),
      ...themesIn(passage.topic).map((theme) => `under ${theme}`),
      ...steps('central', centrality(said.terms), [0.2, 0.3, 0.4, 0.5]),
      ...steps('asked', said.terms.filter((term) => asked.has(term)).length / (said.terms.length + 1), [0.2, 0.4, 0.6]),
      ...flags({
        unasked: asked.size === 0,
        retold: isRetold,
        'under decisions': /decision|design|approach|trade-?off/i.test(passage.topic),
      }),
      ...shapeOf(said.text),
      ...words,
      ...words.filter((word) => word.startsWith('opens as')).map((word) => `${source} ${word}`),
    ]
  }
}
