import { closeSync, openSync, readSync } from 'node:fs'
import { decodeText } from '../../util/encoding.ts'

/** The text of part of a file, or '' if it cannot be read. */
export function peek(path: string, length: number, position = 0): string {
  try {
    const file = openSync(path, 'r')
    try {
      const bytes = Buffer.allocUnsafe(length)
      return decodeText(bytes.subarray(0, readSync(file, bytes, 0, length, position)))
    } finally {
      closeSync(file)
    }
  } catch {
    return ''
  }
}

const HEAD_SIZES = [4 * 1024, 128 * 1024, 4 * 1024 * 1024]

/** The first string under this key in a JSON or JSONL file of `size` bytes, reading as little as it can. */
export function peekField(path: string, size: number, key: string): string | undefined {
  const field = new RegExp(
    `"${key}"\\s*:\\s*("(?:[^"\\\\\\p{Cc}]|\\\\["\\\\/bfnrt]|\\\\u[\\da-fA-F]{4}){1,4096}")`,
    'u',
  )
  for (const length of HEAD_SIZES) {
    const value = field.exec(peek(path, length))?.[1]
    if (value) return JSON.parse(value)
    if (size <= length) break
  }
  return undefined
}
