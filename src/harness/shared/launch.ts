import type { Entry } from '../../conversation/turn.ts'
import { withoutTag } from './tags.ts'

const LOADED_TAG = 'baton_context'
const UNASKED =
  'The user has asked nothing here yet. If no request follows, say briefly where the work stands, and wait.'

/** The prompt comes first, where an agent looks for a slash command and for a title. */
export const withLoadedContext = (prompt: string, context: string): string =>
  `${prompt}\n\n<${LOADED_TAG}>\n${context}\n${prompt ? '' : `\n${UNASKED}\n`}</${LOADED_TAG}>`.trimStart()

/** Removes the loaded context from a prompt. One with nothing else becomes /recover, whose reply is not distilled. */
export function withoutLoadedContext(entry: Entry): Entry {
  if (entry.kind !== 'prompt' || !entry.text.includes(`<${LOADED_TAG}>`)) return entry
  const text = withoutTag(entry.text, LOADED_TAG)
  return /^["\s]*$/.test(text) ? { kind: 'prompt', via: 'command', text: '/recover' } : { ...entry, text }
}

const HEADLESS = ['-p', '--print', 'exec', 'run']

/** Without `--`, an option that takes a list would swallow the prompt. A sentence passed for a headless run joins it. */
export function promptLast(prompt: string | undefined, passed: readonly string[]): string[] {
  if (!prompt) return [...passed]
  const at = passed.findIndex((word, index) => HEADLESS.includes(passed[index - 1] ?? '') && /^[^-].*\s/.test(word))
  return at < 0 ? [...passed, '--', prompt] : [...passed.toSpliced(at, 1), '--', `${prompt}\n\n${passed[at]}`]
}

/** Gives the prompt as the value of `option`, unless the user passed `-p` for a headless run: then it joins that. */
export function promptAsOption(option: string, prompt: string | undefined, passed: readonly string[]): string[] {
  if (!prompt) return [...passed]
  // A leading hyphen would read as another option.
  const text = prompt.replace(/^-/, ' -')
  const at = passed.findIndex((word) => word === '-p' || word === '--prompt') + 1
  if (at === 0) return [...passed, option, text]
  const own = passed[at]
  return own === undefined || own.startsWith('-') ? passed.toSpliced(at, 0, text) : passed.with(at, `${text}\n\n${own}`)
}
