import { UserError } from '../util/errors.ts'
import { didYouMean } from '../util/suggest.ts'
import { addWarning } from '../util/warnings.ts'
import { parseYaml } from '../util/yaml.ts'
import { KEY_NAMES } from './keys.ts'
import type { Setting, Source } from './resolve.ts'

const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Keys may be nested or dotted. An unknown one is only a warning, since a newer Baton may know it. */
export function settingsOfFile(text: string, file: string, source: Source): Setting[] {
  const { value: root, lineOf } = parseYaml(text, file)

  function collect(value: unknown, path: string[]): Setting[] {
    if (value === null) return []
    const dotted = path.join('.')
    const place = `${file}, line ${lineOf(path)}`
    const name = KEY_NAMES.find((known) => known === dotted)
    if (name) return [{ name, value, source, place }]
    const inner = KEY_NAMES.find((known) => path.length === 0 || known.startsWith(`${dotted}.`))
    if (!inner) {
      addWarning(`${place}: ${dotted} is not a setting. ${didYouMean(dotted, KEY_NAMES) ?? ''}`)
      return []
    }
    if (!isMapping(value)) throw new UserError(`${place}: ${dotted || 'the file'} must hold keys, such as ${inner}.`)
    return Object.entries(value).flatMap(([child, held]) => collect(held, [...path, child]))
  }
  return collect(root, [])
}
