/**
 * A case file is UTF-8 text with one case on each line. Empty lines and headings, which start with `§`, are skipped.
 * - `⟦` and `⟧` enclose each secret. A line with none is ordinary text, which must not change.
 * - `⏎` stands for a line break.
 * - `¦` is dropped. Put one inside a vendor's key, so that no scanner takes the file for a leak.
 */
import { MARK } from '../../src/redact/rule.ts'

export interface Case {
  line: number
  text: string
  secrets: string[]
  /** The text with a mark in place of each secret. */
  ideal: string
}

const SECRET = /⟦([^⟧]+)⟧/g

export const parseCases = (file: string): Case[] =>
  file.split(/\r?\n/).flatMap((written, index): Case[] => {
    if (written.trim() === '' || written.startsWith('§')) return []
    const marked = written.replaceAll('⏎', '\n').replaceAll('¦', '')
    const text = marked.replace(SECRET, '$1')
    if (/[⟦⟧]/.test(text)) throw new Error(`Line ${index + 1} has a ⟦ or a ⟧ without its partner.`)
    const secrets = [...marked.matchAll(SECRET)].map(([, secret = '']) => secret)
    return [{ line: index + 1, text, secrets, ideal: marked.replace(SECRET, MARK) }]
  })

const LEAKED_LENGTH = 3

/** A secret is gone only if no three characters in a row of it are left, beyond those that the rest of the text has. */
function leaks(secret: string, result: string, ideal: string): boolean {
  const starts = Array.from({ length: Math.max(secret.length - LEAKED_LENGTH + 1, 1) }, (_, start) => start)
  const count = (text: string, piece: string) => text.replaceAll(MARK, '\0').split(piece).length
  return starts
    .map((start) => secret.slice(start, start + LEAKED_LENGTH))
    .some((piece) => count(result, piece) > count(ideal, piece))
}

export function score(cases: readonly Case[], redact: (text: string) => string) {
  const results = cases.map((one) => ({ ...one, result: redact(one.text) }))
  const withSecrets = results.filter(({ secrets }) => secrets.length > 0)
  const ordinary = results.filter(({ secrets }) => secrets.length === 0)
  return {
    withSecrets: withSecrets.length,
    ordinary: ordinary.length,
    leaked: withSecrets.filter(({ secrets, result, ideal }) => secrets.some((secret) => leaks(secret, result, ideal))),
    touched: ordinary.filter(({ text, result }) => result !== text),
  }
}
