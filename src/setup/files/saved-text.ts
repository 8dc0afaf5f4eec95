import { encodingOf, exactText } from '../../util/encoding.ts'

interface SavedText {
  /** Line ends are left in it. */
  text: string
  /** Saves a changed text just as the file was saved. */
  encode(text: string): Buffer
}

/** Undefined if the bytes are not text. */
export function savedText(bytes: Buffer): SavedText | undefined {
  const text = exactText(bytes)
  if (text === undefined) return undefined
  const encoding = encodingOf(bytes)
  function unmarked(changed: string): Buffer {
    const encoded = Buffer.from(changed, encoding === 'utf-8' ? 'utf8' : 'utf16le')
    return encoding === 'utf-16be' ? encoded.swap16() : encoded
  }
  const mark = bytes.subarray(0, bytes.length - unmarked(text).length)
  return { text, encode: (changed) => Buffer.concat([mark, unmarked(changed)]) }
}

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n')

/** Adds lines at the end, in the text's own line ends. */
export function appendLines(text: string, lines: string): string {
  const lineEnd = lineEndOf(text)
  return text + (text === '' || text.endsWith('\n') ? '' : lineEnd) + lines.replaceAll('\n', lineEnd)
}
