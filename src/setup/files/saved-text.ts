import { isUtf8 } from 'node:buffer'
import { utf16OrderOf } from '../../util/encoding.ts'

const BOM = '\ufeff'

/** A file's text, with the way to save a changed text just as that file was saved. Line ends are left in it. */
export function savedText(bytes: Buffer): { text: string; encode(text: string): Buffer } {
  const order = bytes.length % 2 === 0 ? utf16OrderOf(bytes) : undefined
  const inOrder = (units: Buffer) => (order === 'be' ? Buffer.from(units).swap16() : units)
  // Latin-1 carries the bytes of any other encoding through unchanged.
  const encoding = order ? 'utf16le' : isUtf8(bytes) ? 'utf8' : 'latin1'
  const decoded = inOrder(bytes).toString(encoding)
  const mark = decoded.startsWith(BOM) ? BOM : ''
  return { text: decoded.slice(mark.length), encode: (text) => inOrder(Buffer.from(mark + text, encoding)) }
}

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n')

/** Adds lines at the end, in the text's own line ends. */
export function appendLines(text: string, lines: string): string {
  const lineEnd = lineEndOf(text)
  return text + (text === '' || text.endsWith('\n') ? '' : lineEnd) + lines.replaceAll('\n', lineEnd)
}
