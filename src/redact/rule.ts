export const MARK = '[REDACTED]'

export interface Finding {
  kind: string
  start: number
  end: number
  /** Worth removing from a conversation, but too like ordinary code to stop someone sharing a diff. */
  doubtful?: boolean
}

export type Finder = (text: string) => Finding[]

export type Verdict = 'secret' | 'doubtful' | 'harmless'

/**
 * Every rule is linear in the text. Each repeat in its pattern is either bounded, so that an attempt costs a constant,
 * or is the pattern's last element, so that it cannot fail and the next attempt starts after all that it read.
 */
export interface Rule {
  kind: string
  /** A quick test that every match of the pattern would pass. The pattern is run only on text that passes it. */
  hint: RegExp
  /** With the flags `dg`. The secret is the group named `secret`, or else the whole match. */
  pattern: RegExp
  judge?: (secret: string, groups: Partial<Record<string, string>>) => Verdict
}

export const finderOf =
  (rules: readonly Rule[]): Finder =>
  (text) => {
    const findings: Finding[] = []
    for (const rule of rules) if (rule.hint.test(text)) for (const found of findingsOf(rule, text)) findings.push(found)
    return findings
  }

/** Like `matchAll`, which copies its pattern first and so costs more than the search of a short text. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match)
    if (match[0] === '') pattern.lastIndex++
  }
  return matches
}

function findingsOf({ kind, pattern, judge }: Rule, text: string): Finding[] {
  const findings: Finding[] = []
  for (const match of matchesIn(text, pattern)) {
    const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length]
    const verdict = judge?.(text.slice(start, end), match.groups ?? {}) ?? 'secret'
    if (verdict !== 'harmless') findings.push({ kind, start, end, doubtful: verdict === 'doubtful' })
  }
  return findings
}

/** The text with each run of touching findings replaced by one mark. The findings are ordered by their start. */
export function masked(text: string, findings: readonly Finding[]): string {
  let result = ''
  let from = 0
  for (const [index, { start, end }] of findings.entries()) {
    if (index === 0 || start > from) result += text.slice(from, start) + MARK
    from = Math.max(from, end)
  }
  return result + text.slice(from)
}
