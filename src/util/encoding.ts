import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { UserError } from './errors.ts'

/** Text is UTF-8, or UTF-16 with its byte-order mark. Nothing else is guessed at. */

export const encodingOf = (bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' => getBOMEncoding(bytes) ?? 'utf-8'

// Node's own decoder, since loading the library's would cost each hook over a millisecond.
const decode = (bytes: Uint8Array, fatal: boolean) => new TextDecoder(encodingOf(bytes), { fatal }).decode(bytes)

/** The decoder drops one mark, but each program in a PowerShell pipeline may add its own. */
const normalised = (text: string) => text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n')

/** For transcripts and stored records, where a damaged character must not cost the rest. Any line end becomes `\n`. */
export const decodeText = (bytes: Uint8Array): string => normalised(decode(bytes, false))

/** With its own line ends. Undefined if the bytes are not text, which as for git includes any that hold a NUL. */
export function exactText(bytes: Uint8Array): string | undefined {
  try {
    const text = decode(bytes, true)
    return text.includes('\0') ? undefined : text
  } catch {
    return undefined
  }
}

/** The text of a file that a person saved, or undefined if it has to be refused. Any line end becomes `\n`. */
export function textOfFile(bytes: Uint8Array): string | undefined {
  const text = exactText(bytes)
  return text && normalised(text)
}

/** Why it was refused. It completes a sentence that starts with the file's name. */
export const NOT_TEXT = 'is binary, or not in UTF-8 or UTF-16 with a byte-order mark'

export const notTextError = (shownAs: string): UserError =>
  new UserError(`${shownAs} ${NOT_TEXT}. Save the file as UTF-8.`)
