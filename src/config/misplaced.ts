/** Most unknown settings get a warning. One that was meant to keep something private stops Baton instead. */
import { distance } from 'fastest-levenshtein'
import { UserError } from '../util/errors.ts'

const MEANS_REDACTING = /redact|^(?:mask|scrub|censor|saniti[sz]e|secrets?|regexp?(?:es|s)?|privacy)$/
const MEANS_KEEPING_OUT = /^(?:disabled?|private|incognito)$/

const isNear = (word: string, meant: string) => word.length > 4 && distance(word, meant) <= 2

/** `spelling` is how this source writes `redact.patterns`. */
export function refuseIfAboutPrivacy(name: string, place: string, spelling: string): void {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
  const refusal = (advice: string) =>
    new UserError(
      `${place}: ${name} is not a setting, so it would protect nothing. ${advice} Nothing is stored until it is mended.`,
    )
  if (words.some((word) => MEANS_REDACTING.test(word) || isNear(word, 'redact') || isNear(word, 'patterns')))
    throw refusal(`Patterns to redact go in ${spelling}.`)
  if (words.some((word) => MEANS_KEEPING_OUT.test(word) || isNear(word, 'disable')))
    throw refusal('To keep a session out, run `baton private`, or start the agent with BATON_DISABLE=1.')
}
