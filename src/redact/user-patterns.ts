import { createContext, Script } from 'node:vm'
import { UserError } from '../util/errors.ts'
import { type Finder, type Finding, MARK } from './rule.ts'

const MAX_SOURCE_LENGTH = 1000
const PROBE_MS = 300
const MATCH_MS = 2000

/** A leading `(?i)` ignores case, as in most other tools' patterns. */
function compile(source: string): RegExp {
  const body = source.replace(/^\(\?i\)/, '')
  return new RegExp(body, `gm${body === source ? '' : 'i'}${/\\p\{/i.test(body) ? 'u' : ''}`)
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

/** Runs of what the pattern may repeat, after its literal start, with an ending that makes the match fail. */
function probesFor(source: string): string[] {
  const opening = /^[\w -]*/.exec(source.replace(/^(?:\(\?i\)|\^|\\b)+/, ''))?.[0] ?? ''
  const units = new Set([...'aA0 ', ...source, ...(source.match(/\w{2,8}/g) ?? [])])
  return [...units].map((unit) => `${opening}${unit.repeat(60)}\u0000\n`)
}

/** Why a pattern cannot be used, as the end of a sentence about it, or undefined if it can. */
export function patternFault(source: string): string | undefined {
  if (source.length > MAX_SOURCE_LENGTH) return `is longer than ${MAX_SOURCE_LENGTH} characters`
  let pattern: RegExp
  try {
    pattern = compile(source)
  } catch (error) {
    return `is not a regular expression (${String(error).split(': ').at(-1)})`
  }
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
