import { createContext, Script } from 'node:vm'
import { UserError } from '../util/errors.ts'
import { type Finder, type Finding, MARK } from './rule.ts'

const MAX_SOURCE_LENGTH = 1000
const PROBE_MS = 300
const MATCH_MS = 2000

const LEADING_FLAGS = /^\(\?([ims]+)\)/

/** A leading `(?i)` ignores case and `(?s)` lets a dot match a line break, as in most other tools' patterns. */
function compile(source: string): RegExp {
  const body = source.replace(LEADING_FLAGS, '')
  const flags = new Set(`gm${LEADING_FLAGS.exec(source)?.[1] ?? ''}${/\\[pu]\{/i.test(body) ? 'u' : ''}`)
  return new RegExp(body, [...flags].join(''))
}

let guard: { script: Script; context: { work?: () => void } } | undefined

/** Whether the work ended in time. Only a script's timeout can interrupt a regular expression. */
function finishes(work: () => void, timeout: number): boolean {
  guard ??= { script: new Script('work()'), context: createContext({}) }
  guard.context.work = work
  try {
    guard.script.runInContext(guard.context, { timeout })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false
    throw error
  }
}

/** Texts that would make the pattern backtrack: its literal start, a long run of one of its parts, and an end that fails. */
function probesFor(source: string): string[] {
  const opening = /^[\w -]*/.exec(source.replace(/^(?:\(\?[ims]+\)|\^|\\b)+/, ''))?.[0] ?? ''
  const units = new Set([...'aA0 ', ...source, ...(source.match(/\w{2,8}/g) ?? [])])
  return [...units].map((unit) => `${opening}${unit.repeat(60)}\u0000\n`)
}

/** JavaScript accepts each of these, but as literal characters, so the pattern would never match what was meant. */
const MISREADINGS: readonly (readonly [sign: RegExp, fault: string])[] = [
  [/\[:\w+:\]/, 'has a POSIX class, which JavaScript lacks: write \\d or [A-Za-z] instead'],
  [/(?<!\\)\\(?:[AZzhKQ]|x\{|p[A-Z])/, 'has an escape that JavaScript lacks, such as \\A, \\z or \\h'],
  [
    /(?<!\\)\{(?: \d|\d+ |\d+, |,\d)[\d, ]*\}/,
    'has a count that JavaScript reads as text: write it as {2,8}, with no spaces',
  ],
  [
    /(?<!\\)\\\\(?:[dws][{+*]|b$)|^\\\\b[A-Z(]/,
    'has a doubled backslash: write \\d, except between double quotes in YAML or JSON',
  ],
  [/[A-Z][-_]?d(?:\{\d|\+)/, 'seems to have lost the backslash of \\d: in a shell, put it between single quotes'],
]

/** Why a pattern cannot be used, as the end of a sentence about it, or undefined if it can. */
export function patternFault(source: string): string | undefined {
  if (source.length > MAX_SOURCE_LENGTH) return `is longer than ${MAX_SOURCE_LENGTH} characters`
  let pattern: RegExp
  try {
    pattern = compile(source)
  } catch (error) {
    return `is not a regular expression (${String(error).split(': ').at(-1)})`
  }
  const misreading = MISREADINGS.find(([sign]) => sign.test(source))
  if (misreading) return misreading[1]
  const mayExplode = /\)[*+{]/.test(source) || (source.match(/[*+?{|]/g)?.length ?? 0) > 4
  const probe = () => {
    for (const text of probesFor(source)) text.search(pattern)
  }
  if (mayExplode && !finishes(probe, PROBE_MS))
    return 'can take exponential time: avoid a repeat inside a repeat, as in (a+)+'
  return source === '' ? 'is empty' : undefined
}

export function userFinder(source: string): Finder {
  let pattern: RegExp | undefined
  return (text) => {
    const findings: Finding[] = []
    const collect = () => {
      pattern ??= compile(source)
      // Earlier marks are stepped over, so that redacting twice changes nothing.
      let offset = 0
      for (const part of text.split(MARK)) {
        for (const { index, 0: match } of part.matchAll(pattern)) {
          if (match)
            findings.push({ kind: 'redact.patterns', start: offset + index, end: offset + index + match.length })
        }
        offset += part.length + MARK.length
      }
    }
    if (finishes(collect, MATCH_MS)) return findings
    throw new UserError(`The pattern ${JSON.stringify(source)} in redact.patterns ran for over ${MATCH_MS / 1000} s.`, {
      hint: 'Nothing was stored. Simplify the pattern: bound its repeats, and avoid a repeat inside a repeat.',
    })
  }
}
