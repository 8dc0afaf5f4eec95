/** Whether what a model wrote names only paths, symbols and commands that the conversation has. */

const PROGRAMS = 'npm|pnpm|yarn|bun|git|cargo|go|make|docker|kubectl|pip|python3?|pytest|node|bash|sh|rm|curl|sudo'
const COMMAND = new RegExp(
  String.raw`\b(?:(?:npm|pnpm|yarn|bun) run|npx) [\w:@/.-]*\w|(?<=\b(?:run|ran|running) )(?:${PROGRAMS}) [\w:@/.-]*\w`,
  'gi',
)
const WORD = /[\w@~./\\:-]+(?:\(\))?/g
const SIGNS_OF_A_NAME = [
  /[a-z][A-Z]|[^\W_]_+[^\W_]|\w::\w|\(\)$/, // a symbol
  /\w\w\.[A-Za-z]|^\.[a-z]{2}/, // a file, a member or a host
  /^[.~@\w]*\/.*\/|^[.~]*\/\w|\w\/$|\w\\\w|\/\w\./, // a path, as opposed to "read/write"
  /^--\w/, // an option
  /^(?=.*\d)(?=.*[a-f])[0-9a-f]{7,}$/, // a commit
]

const isWordCharacter = (character = '') => /\w/.test(character)

export function groundedIn(lines: readonly string[]): (text: string) => boolean {
  const source = lines.join('\n').toLowerCase()

  /** Whole, so that `cache.ts` is not found in `cache.tsx`. */
  function has(name: string): boolean {
    const sought = name
      .toLowerCase()
      .replace(/^\.\/|\(\)$|\/$/g, '')
      .replace(/(?<=\.\w+)(:\d+)+(-\d+)?$/, '')
    for (let at = source.indexOf(sought); sought && at >= 0; at = source.indexOf(sought, at + 1)) {
      const runsOn = isWordCharacter(sought.at(-1)) && isWordCharacter(source[at + sought.length])
      if (!runsOn && !(isWordCharacter(sought[0]) && isWordCharacter(source[at - 1]))) return true
    }
    return sought === ''
  }

  /** `src/billing` is a path where the conversation has other paths in `src/`. */
  const isName = (word: string) =>
    SIGNS_OF_A_NAME.some((sign) => sign.test(word)) ||
    (word.includes('/') && source.includes(` ${word.slice(0, word.indexOf('/') + 1).toLowerCase()}`))

  return (text) => {
    const code = [...text.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span.trim())
    const prose = text.replace(/`[^`]+`/g, ' ')
    const words = (prose.match(WORD) ?? []).map((word) => word.replace(/(?<![.:-])[.:-]+$/, ''))
    return [...code, ...(prose.match(COMMAND) ?? []), ...words.filter(isName)].every(has)
  }
}
