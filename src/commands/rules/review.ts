import { isCancel, select, text } from '@clack/prompts'
import type { ListedRule } from '../../knowledge/rules/candidate.ts'
import { originOf, quoteLines } from '../../knowledge/rules/describe.ts'
import { listRules } from '../../knowledge/rules/list.ts'
import { pathOfRule } from '../../knowledge/rules/paths.ts'
import { lineOfRule } from '../../knowledge/rules/rule.ts'
import type { Verdict } from '../../knowledge/rules/settle.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { messageOf, UsageError } from '../../util/errors.ts'
import { openClone } from '../../worker/open-clone.ts'
import type { Action } from '../shell/command.ts'
import { canAsk } from '../shell/confirm.ts'
import { settled } from './rules.ts'

const CHOICES = {
  skip: 'Decide later',
  team: 'Accept for the team',
  here: 'Accept for me, in this repository',
  personal: 'Accept for me, in every repository',
  reword: 'Reword it',
  paths: 'Tie it to paths',
  dismiss: 'Dismiss',
  stop: 'Stop here',
}
type Choice = keyof typeof CHOICES

function choicesFor({ state, scope, source }: ListedRule) {
  const labels =
    state === 'reversed'
      ? {
          skip: CHOICES.skip,
          [scope === 'team' ? 'team' : 'here']: 'Keep the rule',
          dismiss: 'Remove it',
          stop: CHOICES.stop,
        }
      : CHOICES
  return Object.entries(labels)
    .filter(([value]) => value !== 'team' || !(source && scope === 'personal'))
    .map(([value, label]) => ({ value: value as Choice, label }))
}

async function askPaths(clone: Clone, known: string[]): Promise<string[]> {
  const pathsIn = (typed = '') =>
    typed.split(',').flatMap((path) => (path.trim() && pathOfRule(clone.repo, clone.repo.root, path.trim())) || [])
  const typed = await text({
    message: 'Files, folders or patterns, with commas between',
    initialValue: known.join(', '),
    validate(value) {
      try {
        return void pathsIn(value)
      } catch (error) {
        return messageOf(error)
      }
    },
  })
  return typeof typed === 'string' ? pathsIn(typed) : known
}

async function verdictOn(clone: Clone, row: ListedRule, position: string): Promise<Verdict | 'skip' | 'stop'> {
  const rule = { text: row.text, paths: row.paths }
  for (;;) {
    const origin = row.state === 'reversed' ? 'a rule that these later words reversed' : originOf(row)
    const message = [`${position} ${lineOfRule(rule)} (${origin})`, ...quoteLines(row)].join('\n')
    const choice = await select<Choice>({ message, options: choicesFor(row) })
    if (isCancel(choice)) return 'stop'
    if (choice === 'skip' || choice === 'stop') return choice
    if (choice === 'dismiss') return { action: 'dismiss', id: row.id }
    if (choice === 'paths') rule.paths = await askPaths(clone, rule.paths)
    else if (choice === 'reword') {
      const typed = await text({ message: 'The rule, in one sentence', placeholder: rule.text })
      if (typeof typed === 'string' && typed.trim()) rule.text = typed
    } else return { action: 'accept', id: row.id, audience: row.state === 'reversed' ? undefined : choice, ...rule }
  }
}

/** Stopping early, also with Ctrl-C, keeps the answers so far. */
export const review: Action = async (args) => {
  if (!canAsk(args))
    throw new UsageError('rules review asks questions, so it needs a terminal.', {
      hint: 'Elsewhere, use: baton rules, baton rules accept ID, baton rules dismiss ID',
    })
  const clone = await openClone()
  const rows = await listRules(clone, await readMemory(clone), { asksModel: true })
  const open = rows.filter(({ state }) => state !== 'standing')
  if (open.length === 0) return { json: [], text: 'There is nothing to review.' }
  const verdicts: Verdict[] = []
  for (const [at, row] of open.entries()) {
    const verdict = await verdictOn(clone, row, `${at + 1}/${open.length}`)
    if (verdict === 'stop') break
    if (verdict !== 'skip') verdicts.push(verdict)
  }
  return verdicts.length > 0 ? settled(clone, verdicts) : { json: [], text: 'Nothing was changed.' }
}
