import { pathInRepo } from '../../git/repo.ts'
import { describeOutcomes, describeRules } from '../../knowledge/rules/describe.ts'
import { listRules } from '../../knowledge/rules/list.ts'
import { pathOfRule } from '../../knowledge/rules/paths.ts'
import { type Audience, settleRules, type Verdict } from '../../knowledge/rules/settle.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { currentSession } from '../../sessions/current.ts'
import { describeExported, describeStale, exportRules, noteOnStaleBlocks } from '../../setup/export-rules.ts'
import { UsageError } from '../../util/errors.ts'
import { paragraphs } from '../../util/text.ts'
import { openClone } from '../../worker/open-clone.ts'
import type { Action, Arguments, Report } from '../shell/command.ts'

const HOW_TO_SETTLE =
  'Go through them with `baton rules review`, or use `baton rules accept ID` and `baton rules dismiss ID`.'

export const list: Action = async (args) => {
  const clone = await openClone()
  const rows = await listRules(clone, await readMemory(clone), { all: args.flag('all'), asksModel: true })
  const isOpen = rows.some(({ state }) => state === 'suggested' || state === 'reversed')
  return { json: rows, text: paragraphs(describeRules(rows), isOpen && HOW_TO_SETTLE), page: true }
}

function audienceOf(args: Arguments): Audience | undefined {
  if (args.flag('team') && (args.flag('personal') || args.flag('here')))
    throw new UsageError("A rule is either the team's or yours: give --team without --personal or --here.")
  return (['team', 'here', 'personal'] as const).find(args.flag)
}

function pathsOf(clone: Clone, args: Arguments): string[] | undefined {
  return args.flag('path') ? args.texts('path').map((typed) => pathOfRule(clone.repo, process.cwd(), typed)) : undefined
}

export async function settled(clone: Clone, verdicts: readonly Verdict[]): Promise<Report> {
  const outcomes = await settleRules(clone, verdicts, currentSession(clone.repo))
  return { json: outcomes, text: paragraphs(describeOutcomes(outcomes), await noteOnStaleBlocks(clone)) }
}

export const accept: Action = async (args) => {
  const text = args.text('text')
  if (text !== undefined && args.operands.length > 1) throw new UsageError('--text rewords one rule at a time.')
  const clone = await openClone()
  const verdict = { action: 'accept', text, audience: audienceOf(args), paths: pathsOf(clone, args) } as const
  return settled(
    clone,
    args.operands.map((id) => ({ ...verdict, id })),
  )
}

export const add: Action = async (args) => {
  const clone = await openClone()
  const text = args.operands.join(' ')
  return settled(clone, [{ action: 'accept', text, audience: audienceOf(args), paths: pathsOf(clone, args) }])
}

export const dismiss: Action = async (args) => {
  const audience = args.flag('personal') ? 'here' : undefined
  return settled(
    await openClone(),
    args.operands.map((id) => ({ action: 'dismiss', id, audience })),
  )
}

export const exportToFiles: Action = async (args) => {
  const clone = await openClone()
  const files = args.operands.map((typed) => pathInRepo(clone.repo, process.cwd(), typed))
  const check = args.flag('check')
  const exported = await exportRules(clone, files, { check })
  const stale = check && describeStale(exported)
  return { json: exported, text: stale || describeExported(exported), exitCode: stale ? 1 : 0 }
}
