import { plainSpaces } from '../util/text.ts'
import { privateBlocks, privateKeys } from './blocks.ts'
import { labelledSecrets } from './labelled/find.ts'
import { placedSecrets } from './places.ts'
import { type Finder, type Finding, MARK, masked } from './rule.ts'
import { tabledSecrets } from './tables.ts'
import { userFinder } from './user-patterns.ts'
import { vendorKeys } from './vendors.ts'

export { patternFault } from './user-patterns.ts'

export type Redactor = (text: string) => string

/** Removing one secret can bring a label and another value together, so a changed text is read again. */
const MAX_PASSES = 6

function finderFor(userPatterns: readonly string[]): Finder {
  const own = userPatterns.map(userFinder)
  const finders = [privateBlocks, privateKeys, vendorKeys, placedSecrets, labelledSecrets, tabledSecrets, ...own]
  return (text) => {
    const spaced = plainSpaces(text)
    const findings: Finding[] = []
    for (const find of finders) for (const found of find(spaced)) findings.push(found)
    // A user's pattern may itself contain a no-break space, so it is also tried on the text as written.
    const asWritten = spaced === text ? [] : own.flatMap((find) => find(text))
    return findings.concat(asWritten).sort((a, b) => a.start - b.start || b.end - a.end)
  }
}

/** The result is idempotent. It throws a UserError, rather than let text through, if a user's pattern runs too long. */
export function createRedactor(userPatterns: readonly string[]): Redactor {
  let find: Finder | undefined
  return (text) => {
    // The rules are loaded on first use, since most hooks and reads redact nothing.
    find ??= finderFor(userPatterns)
    let current = text
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const next = masked(current, find(current))
      if (next === current) return current
      current = next
    }
    return MARK
  }
}

/** The lines of source code that surely hold a secret, counted from 1. Doubtful findings are left out. */
export function findSecrets(text: string, userPatterns: readonly string[]): { kind: string; line: number }[] {
  const found: { kind: string; line: number }[] = []
  let line = 1
  let lineEnd = text.indexOf('\n')
  for (const { kind, start } of finderFor(userPatterns)(text).filter(({ doubtful }: Finding) => !doubtful)) {
    for (; lineEnd !== -1 && lineEnd < start; line++) lineEnd = text.indexOf('\n', lineEnd + 1)
    if (found.at(-1)?.line !== line) found.push({ kind, line })
  }
  return found
}
