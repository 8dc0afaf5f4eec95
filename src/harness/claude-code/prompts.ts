import { HOUSEKEEPING } from '../../conversation/housekeeping.ts'
import type { Entry } from '../../conversation/turn.ts'
import { inTag, withoutTag } from '../shared/tags.ts'

/** Text in a user's record that the program wrote. */
const MACHINE_TEXT =
  /^(<(local-command-|bash-std|(task|agent|bash)-notification|user-prompt-submit-hook|session-start-hook|teammate-message)|\{"task_id":|\[Request interrupted|Caveat: The messages below|Base directory for this skill|Operation stopped by hook|\w+ hook feedback:|Unknown (skill|slash command):)/
const INJECTED_TAGS = ['system-reminder', 'ide_opened_file', 'ide_selection', 'ide_diagnostics']
const PLAN_HANDOFF = 'Implement the following plan:'
/** What the program adds after a handed-off plan or a compaction summary. */
const TRAILER =
  /\n(If you need specific details from before|(Please c|C)ontinue the conversation from where|If this plan can be broken down)/

export const withoutInjections = (text: string): string =>
  (text.includes('</') ? INJECTED_TAGS.reduce(withoutTag, text) : text).trim()

export const isMachineText = (text: string): boolean => MACHINE_TEXT.test(text)

const withoutTrailer = (text: string): string => text.slice(0, TRAILER.exec(text)?.index)

function slashCommand(name: string, args: string): Entry[] {
  const bare = name.replace(/^\//, '')
  // What follows /compact is the user's own words.
  if (HOUSEKEEPING.has(bare) && !(bare === 'compact' && args)) return []
  return [{ kind: 'prompt', via: 'command', text: `/${bare} ${args}` }]
}

/** What a person said in this text, which has no injections. */
export function promptEntries(text: string, via: 'typed' | 'queued'): Entry[] {
  if (text === '' || isMachineText(text) || text.startsWith('<bash-input>')) return []
  const name = text.startsWith('<command-') && inTag(text, 'command-name')
  if (name) return slashCommand(name, inTag(text, 'command-args') ?? '')
  const typedName = via === 'queued' && /^\/[\w:-]+(?=\s|$)/.exec(text)?.[0]
  if (typedName) return slashCommand(typedName, text.slice(typedName.length).trim())
  if (!text.startsWith(PLAN_HANDOFF)) return [{ kind: 'prompt', via, text }]

  const plan = withoutTrailer(text.slice(PLAN_HANDOFF.length)).trim()
  const title = /^#+ +(?:Plan: *)?(.+)/.exec(plan)?.[1]
  const feedback = /\nUser feedback on this plan: (.+)/s.exec(text)?.[1]
  const request = [title ? `Implement the plan: ${title}` : 'Implement the plan.', feedback]
    .filter(Boolean)
    .join('\n\n')
  return [
    { kind: 'prompt', via, text: request },
    { kind: 'plan', text: plan },
  ]
}

/** The summary itself, without the program's framing and the model's analysis. */
export function compactionSummary(text: string): string {
  const heading = /^(Summary:|<summary>)/m.exec(text)
  const body = heading ? text.slice(heading.index + heading[0].length) : text.replace(/^This session is being.*\n/, '')
  return withoutTrailer(body).replace('</summary>', '')
}
