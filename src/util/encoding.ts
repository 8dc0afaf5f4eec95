import { isUtf8 } from 'node:buffer'

/** The UTF-16 byte order of a file that starts with these bytes, by its mark or its first ASCII character. */
export function utf16OrderOf(bytes: Uint8Array): 'le' | 'be' | undefined {
  const [first, second] = bytes
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'le'
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'be'
  return undefined
}

/** The text of a file however an editor saved it: UTF-8 or UTF-16, with or without a BOM, any line ends. */
export function decodeText(bytes: Buffer): string {
  const order = utf16OrderOf(bytes)
  const even = order && Buffer.from(bytes.subarray(0, bytes.length & ~1))
  const text = even ? (order === 'be' ? even.swap16() : even).toString('utf16le') : bytes.toString('utf8')
  return text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n')
}

/** Whether these bytes, which `decodeText` made this text of, really were text. */
export function isText(bytes: Buffer, text: string): boolean {
  if (text.includes('\0')) return false
  if (!utf16OrderOf(bytes)) return isUtf8(bytes)
  // Almost any bytes decode as UTF-16, so without a mark it takes mostly ASCII to believe it.
  const hasMark = (bytes[0] ?? 0) >= 0xfe
  const isPlausible = hasMark || text.replace(/[^\s -~]/g, '').length * 2 > text.length
  return bytes.length % 2 === 0 && isPlausible && !/[^\P{Cc}\s]|\p{Cs}/u.test(text)
}

/** Whether `decodeText` met bytes of another encoding. Which one cannot be told, so it is not guessed. */
export const isMisread = (text: string): boolean => text.includes('\ufffd')

export const SAVE_AS_UTF8 = 'a character is neither UTF-8 nor UTF-16. Save the file as UTF-8'
