import { harnessNamed } from '../harness/registry.ts'
import type { Clone } from '../memory/clone.ts'
import { sharedRemote } from '../memory/remote.ts'
import { capturePast, countStoredPast, type Learned, pastSessions } from '../setup/past-sessions.ts'
import { clip, oneLine, paragraphs, plural } from '../util/text.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Arguments, Report } from './shell/command.ts'
import { ask, canAsk } from './shell/confirm.ts'
import { paint, print, progress, warn } from './shell/terminal.ts'

/** How `init` ends: it offers to capture the past sessions, and shows what they held. */

const QUOTE_LENGTH = 110
const RULES_SHOWN = 3

/** A count, and unless it is zero the command that shows more and some examples. */
function finding(count: number, what: string, command: string, examples: readonly { text: string }[] = []): string {
  const quotes = examples.map(({ text }) => `\n    > ${clip(oneLine(text), QUOTE_LENGTH)}`)
  return `  ${what}${count > 0 ? paint('dim', ` (${command})`) : ''}${quotes.join('')}`
}

function describeLearned(learned: Learned): string {
  const { sessions, from, until, linkedCommits, decisions, latestDecisions, rulesToConfirm: rules } = learned
  if (sessions === 0) return 'The past sessions held nothing to store.'
  const days = from === until ? `on ${from}` : `from ${from} to ${until}`
  return [
    paint('bold', 'What Baton learned'),
    finding(sessions, `${plural(sessions, 'session')}, ${days}`, 'baton list'),
    finding(linkedCommits, plural(linkedCommits, 'linked commit'), 'git log, baton why FILE:LINE'),
    finding(decisions, `${plural(decisions, 'decision')}, inferred`, 'baton log', latestDecisions),
    finding(
      rules.length,
      `${plural(rules.length, 'rule')} to confirm`,
      'baton rules review',
      rules.slice(0, RULES_SHOWN),
    ),
    '\n`baton brief` prints what your next session will be told.',
  ].join('\n')
}

/** What the user must know before agreeing. */
function consequences(clone: Clone): string {
  const remote = sharedRemote(clone)
  const llm = clone.config['llm.compaction.llm']
  const sharing = remote
    ? `This clone shares, so their summaries would go to ${remote} with your next push. \`baton sync --dry-run\` lists them first.`
    : 'Their summaries stay in this clone until you turn sharing on.'
  return llm === 'none' ? sharing : `${sharing} ${llm} would then distil them, at your cost.`
}

async function sharingWarning(clone: Clone): Promise<string> {
  const count = sharedRemote(clone) ? await countStoredPast(clone) : 0
  if (count === 0) return ''
  const what = `${plural(count, 'session')} of yours from before Baton was set up, which your next push shares`
  return paint(
    'yellow',
    `The memory holds ${what}. \`baton sync --dry-run\` lists them, and \`baton forget NAME --purge\` takes one out.`,
  )
}

/** Adds to the report of `init`. `before` is the clone as it was opened at the start. */
export async function withFirstMinute(args: Arguments, before: Clone, report: Report): Promise<Report> {
  // Opened again, since `init` may have turned sharing on or chosen a model.
  const clone = await openClone(before.repo)
  const past = await pastSessions(clone.repo)
  const ending = (text: string, learned: Learned | null = null): Report => ({
    ...report,
    json: { ...(report.json as object), pastSessions: past.length, learned },
    text,
  })
  const opening = paragraphs(
    report.text,
    sharedRemote(clone) === sharedRemote(before) ? '' : await sharingWarning(clone),
  )
  if (past.length === 0) return ending(opening)

  const labels = [...new Set(past.map(({ agent }) => harnessNamed(agent).label))].join(' and ')
  const found = `This machine has ${plural(past.length, 'past session')} of this repository, from ${labels}. ${consequences(clone)}`
  const later = '`baton init --capture` captures them.'
  // --yes accepts no offer: a script that sets a clone up has not asked for old conversations to be stored.
  if (!args.flag('capture') && (args.flag('yes') || !canAsk(args)))
    return ending(paragraphs(opening, `${found}\n${later}`))

  if (args.flag('json')) warn(found)
  else print(`${paragraphs(opening, found)}\n\n`)
  if (!args.flag('capture') && !(await ask('Capture them now?', !sharedRemote(clone)))) return ending(later)
  const learned = await capturePast(clone, progress('Capturing'))
  for (const error of learned.errors) warn(error)
  return ending(describeLearned(learned), learned)
}
