import { UserError } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { KEY_NAMES, KEYS, type KeyName, type Values } from './keys.ts'
import { patternsOf } from './patterns.ts'

export type ConfigLayer = 'flag' | 'environment' | 'git' | 'committed' | 'user'

export interface Setting {
  name: KeyName
  value: unknown
  source: ConfigLayer
  /** Where it was written, for a message. */
  place: string
}

export interface Config extends Values {
  /** Where each value that is not the default came from. */
  sources: Partial<Record<KeyName, ConfigLayer>>
}

function validated({ name, value, place }: Setting): unknown {
  if (name === 'redact.patterns') return patternsOf(value, place)
  const { schema, expects } = KEYS[name]
  const result = schema().safeParse(value)
  if (!result.success) throw new UserError(`${place}: ${name} must be ${expects}, not ${JSON.stringify(value)}.`)
  return result.data
}

function isAllowed({ name, value, source, place }: Setting): boolean {
  const { personal, fallback } = KEYS[name]
  // A committed file may not even set a cap to its default, since that could override the user's lower cap.
  if (source !== 'committed' || !personal || (value === fallback && typeof value !== 'number')) return true
  addWarning(`${place}: ${name} is ignored in a committed file, because ${personal}.`)
  return false
}

/** The first setting of a key wins, except that redaction patterns add up: no source may switch another's off. */
export function resolveConfig(settings: readonly Setting[]): Config {
  const values: Record<string, unknown> = {}
  const sources: Config['sources'] = {}
  const allowed = settings.filter(isAllowed)
  for (const name of KEY_NAMES) {
    const given = allowed.filter((setting) => setting.name === name)
    const parsed = given.map(validated)
    values[name] = name === 'redact.patterns' ? [...new Set(parsed.flat())] : (parsed[0] ?? KEYS[name].fallback)
    sources[name] = given[0]?.source
  }
  return { ...(values as Values), sources }
}
