import { QUOTE_NOTICE, quoted } from '../memory/quote.ts'
import { clip, listed, paragraphs } from '../util/text.ts'
import type { Recollection } from './context.ts'
import type { BasicGuidance } from './guidance.ts'
import { type CheckStanding, checkInWords, questionInWords } from './state/evidence.ts'
import type { OpenQuestion } from './state/questions.ts'

/** All that someone who takes up a stage is told. */
export interface Guidance extends BasicGuidance {
  /** To settle with the user. */
  questions: string[]
  doneWhen: string[]
  /** Of the outputs that are not written yet. */
  templates: { path: string; optional: boolean; text: string }[]
  checks: CheckStanding[]
  openQuestions: OpenQuestion[]
  recalled: Recollection[]
}

const RECORD_LENGTH = 300

function recordsText(openQuestions: readonly OpenQuestion[], recalled: readonly Recollection[]): string {
  const open = {
    heading: 'Open questions',
    lines: openQuestions.map(({ id, text, askedBy }) => `${id}: ${text} (${askedBy})`),
  }
  const lists = [open, ...recalled].flatMap(({ heading, lines }) => {
    const bullets = lines.map((line) => `- ${clip(line, RECORD_LENGTH)}`)
    return lines.length > 0 ? `${heading}:\n${quoted(bullets.join('\n'))}` : []
  })
  return lists.length > 0 ? [QUOTE_NOTICE, ...lists].join('\n') : ''
}

const templateText = ({ path, optional, text }: Guidance['templates'][number]) =>
  `Template for ${path.split('/').at(-1)}${optional ? ', which is optional' : ''}:\n${text.replace(/^(?=.)/gm, '    ')}`

/** A check or a question that the warnings above it have named is not named again. */
export function guidanceText(guidance: Guidance, warnings: readonly string[]): string {
  const { role, viewpoints, instructions, feedback, read, missingInputs, steps } = guidance
  const checks = guidance.checks.map(checkInWords).filter((line) => !warnings.includes(line))
  const openQuestions = guidance.openQuestions.filter((question) => !warnings.includes(questionInWords(question)))
  return paragraphs(
    `Lead role: ${role}${viewpoints.length > 0 ? `\nAlso think as: ${viewpoints.join(', ')}.` : ''}`,
    `Instructions: ${instructions}`,
    feedback && `Feedback from ${feedback}`,
    listed('Artifacts to read:', read),
    guidance.code,
    missingInputs.length > 0 && `Inputs that nobody wrote, so ask or work without: ${missingInputs.join(', ')}.`,
    recordsText(openQuestions, guidance.recalled),
    listed('Ask the user, unless you already know:', guidance.questions),
    listed('Checks:', checks),
    listed('The stage is done when:', guidance.doneWhen),
    ['Left to do in this stage:', ...steps.map((step, at) => `${at + 1}. ${step}`)].join('\n'),
    ...guidance.templates.map(templateText),
  )
}
