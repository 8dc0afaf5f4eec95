import { UserError } from '../util/errors.ts'
import { didYouMean } from '../util/suggest.ts'
import { addWarning } from '../util/warnings.ts'
import { parseYaml } from '../util/yaml.ts'
import { KEY_NAMES } from './keys.ts'
import { refuseIfAboutPrivacy } from './misplaced.ts'
import { assertSingle } from './patterns.ts'
import type { ConfigLayer, Setting } from './resolve.ts'

const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Every key at or under this one, in dotted form. */
function keysUnder(value: unknown, dotted: string): string[] {
  if (Array.isArray(value)) return [dotted, ...value.flatMap((item) => keysUnder(item, dotted))]
  if (!isMapping(value)) return [dotted]
  return [dotted, ...Object.entries(value).flatMap(([key, held]) => keysUnder(held, `${dotted}.${key}`))]
}

/** Refuses valid YAML that does not mean the list of patterns that it looks like. */
function assertPatternsAsMeant(value: unknown, text: string, place: string): void {
  const refusal = (cause: string) => new UserError(`${place}: ${cause}. Nothing is stored until it is mended.`)
  if (value === null && /patterns: +#[^\s#]/.test(text))
    throw refusal('YAML reads the value of redact.patterns as a comment: put it between single quotes')
  const lines = text.split('\n').map((line) => line.trim())
  for (const pattern of [value].flat().filter((item) => typeof item === 'string')) {
    const isFolded = (joined: string) =>
      !text.includes(joined) && lines.some((line) => line !== '' && joined.endsWith(` ${line}`))
    if (pattern.split('\n').some(isFolded) || (/^[-–•]/.test(pattern) && lines.includes(pattern)))
      throw refusal('YAML reads the lines of redact.patterns as one pattern: start each with a dash and a space')
  }
  if (typeof value === 'string') assertSingle(value, place)
}

/**
 * Keys may be nested or dotted. An unknown one is only a warning, since a newer Baton may know it,
 * unless it was meant to keep something private.
 */
export function settingsOfFile(text: string, file: string, source: ConfigLayer): Setting[] {
  const { value: root, lineOf } = parseYaml(text, file)

  function collect(value: unknown, path: string[]): Setting[] {
    const dotted = path.join('.')
    const place = `${file}, line ${lineOf(path)}`
    const name = KEY_NAMES.find((known) => known === dotted)
    if (name === 'redact.patterns') assertPatternsAsMeant(value, text, place)
    if (value === null) return []
    if (name) return [{ name, value, source, place }]
    const inner = KEY_NAMES.find((known) => path.length === 0 || known.startsWith(`${dotted}.`))
    if (!inner) {
      for (const key of keysUnder(value, dotted).reverse()) refuseIfAboutPrivacy(key, place, 'redact.patterns')
      addWarning(`${place}: ${dotted} is not a setting. ${didYouMean(dotted, KEY_NAMES) ?? ''}`)
      return []
    }
    if (!isMapping(value)) throw new UserError(`${place}: ${dotted || 'the file'} must hold keys, such as ${inner}.`)
    return Object.entries(value).flatMap(([child, held]) => collect(held, [...path, child]))
  }
  return collect(root, [])
}
