/** Finds the part of a decision that says why. */

export const OPENS_REASON = /^(?:because|(?:reason|rationale|why):|the reason|that way|otherwise)/i

const LATER_CHANGE = /\.? Later: .*/

/** In the order in which they are trusted. Each captures the reason. */
const REASONS = [
  /\b(?:Why|Reason|Rationale): (.{3,})/,
  /^(?:Since|Because) ((?:[^,(]|\([^)]*\)){3,}), /,
  /(?:\b(?:because(?! of)|since(?! \d| the last| then)|so that|porque|parce que|perché|weil)\b:?|потому что) (.{3,})/i,
  /因为(.{2,})/,
  /^(.{2,}?)(?:ため|ので)、/,
  /[ (]((?:because of|to (?:avoid|prevent|ensure|keep|allow|reduce|eliminate|match|preserve|save|stop|enable|improve|satisfy|minimi[sz]e|protect)) .{3,})/,
  /(?:,| [-–—])? so (?!far|much|many)(.{8,})/,
  /(?:, |\(| [-–—] )((?:avoid|prevent|ensur|eliminat)(?:e?s|ing) .{3,})/,
  / (for (?:(?:better|faster|easier|simpler|improved) .{3,}|(?:[\w-]+ )?(?:compatibility|consistency|security|safety|performance|simplicity|portability|testability)\b.*))/,
  /[.!] ((?:This|That|It|These) .{8,})/,
]

export function reasonIn(decision: string): string | undefined {
  const text = decision.replace(LATER_CHANGE, '')
  for (const pattern of REASONS) {
    const reason = pattern.exec(text)?.[1]?.replace(/[.。]$/, '')
    // A reason that began inside brackets ends with them.
    if (reason) return reason.replace(/^([^()]*)\).*/, '$1')
  }
  return undefined
}

export const givesReason = (decision: string): boolean => reasonIn(decision) !== undefined
