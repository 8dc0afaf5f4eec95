import { SECTIONS } from '../conversation/summary.ts'
import { dayOf } from '../memory/paths.ts'
import { quotedRecords } from '../memory/quote.ts'
import { clip, listed, paragraphs, plural } from '../util/text.ts'
import { DAY_MS } from '../util/time.ts'
import type { ContinuedBranch, OpenBranch } from './open.ts'

const LINE_LENGTH = 200
const DESCRIPTION_LENGTH = 60
const STEPS_LISTED = 3
const ITEMS_SHOWN = 12

const REACH = { none: 'not seen on main', part: 'partly on main', all: 'merged' }
const CODE = { pushed: '', local: 'not pushed', missing: 'this clone lacks the branch' }

export const describeReach = ({ reachedMain, code, sessions }: OpenBranch): string =>
  sessions.length > 0 ? [REACH[reachedMain], reachedMain !== 'all' && CODE[code]].filter(Boolean).join('; ') : ''

function ageOf(time: string): string {
  const days = Math.floor((Date.now() - Date.parse(time)) / DAY_MS)
  return days < 1 ? 'today' : `${plural(days, 'day')} ago (${dayOf(time)})`
}

function workflowLine({
  intent,
  description,
  position,
  waitingGates,
  openQuestions,
}: OpenBranch['workflows'][number]): string {
  const questions = openQuestions > 0 ? `, ${plural(openQuestions, 'open question')}` : ''
  return `${waitingGates.length > 0 ? 'Gate' : 'Workflow'}: ${clip(description, DESCRIPTION_LENGTH)}, at ${position}${questions} (${intent})`
}

function entryOf(open: OpenBranch, stepCount: number, highlight = (name: string) => name): string {
  const { branch, people, lastActiveAt, sessions, nextSteps, handovers, workflows } = open
  const facts = [people.join(', '), ageOf(lastActiveAt), describeReach(open)].filter(Boolean).join('; ')
  const others = sessions.length > 1 ? ` (and ${plural(sessions.length - 1, 'earlier session')})` : ''
  const lines = [
    ...sessions.slice(0, 1).map(({ title }) => title + others),
    ...handovers.map(
      ({ name, from, to, message }) =>
        `Handover: ${name} from ${from}${to ? ` for ${to}` : ''}${message ? `: ${message}` : ''}`,
    ),
    ...workflows.flatMap((workflow) => [workflowLine(workflow), ...workflow.concerns, ...workflow.exceptions]),
    ...nextSteps.slice(0, stepCount).map(({ text }) => `Next: ${text}`),
  ]
  return [`${highlight(branch ?? '(no branch)')}  ${facts}`, ...lines.map((line) => clip(line, LINE_LENGTH))].join(
    '\n  ',
  )
}

export function describeOpenWork(branches: readonly OpenBranch[], highlight?: (name: string) => string): string {
  if (branches.length === 0) return 'No unfinished work is known.'
  return paragraphs(
    ...branches.map((open) => entryOf(open, STEPS_LISTED, highlight)),
    'To continue one: baton open BRANCH',
  )
}

/** A teammate chose the branch's name, and git allows a shell's characters in one. */
const forShell = (name: string) => (/^\w[\w./-]*$/.test(name) ? name : 'BRANCH')

function stepsToContinue({ branch, code, handovers, workflows, sessions, people }: OpenBranch): string[] {
  const name = forShell(branch ?? '')
  const toCode =
    code === 'missing'
      ? `git fetch && git switch ${name}, which fails if ${people.length > 1 ? 'its authors' : 'its author'} never pushed it`
      : `git switch ${name}`
  return [
    handovers[0] ? `baton pickup ${handovers[0].name}` : toCode,
    ...workflows.map(({ intent }) => `baton flow resume ${intent}`),
    ...sessions.slice(0, 1).map((session) => `baton run AGENT --session ${session.name}, or read it with baton show`),
  ]
}

export function describeToContinue(open: ContinuedBranch): string {
  const sections = SECTIONS.map((section) => {
    const all = section === 'Next steps' ? open.nextSteps : open.items.filter((item) => item.section === section)
    const texts = all.slice(0, ITEMS_SHOWN).map(({ text }) => text)
    return listed(
      `## ${section}`,
      all.length > ITEMS_SHOWN ? [...texts, `(${all.length - ITEMS_SHOWN} more in the sessions)`] : texts,
    )
  })
  const sessions = open.sessions.map(
    ({ name, author, endedAt, title }) => `${name} (${author}, ${dayOf(endedAt)}): ${title}`,
  )
  const records = paragraphs(entryOf(open, 0), ...sections, listed('## Sessions', sessions))
  return paragraphs(quotedRecords(records), listed('To continue:', stepsToContinue(open)))
}
