import fc from 'fast-check'
import { expect, test } from 'vitest'
import { savedText } from '../../src/setup/files/saved-text.ts'
import { decodeText, textOfFile } from '../../src/util/encoding.ts'
import { holds, text } from '../support/arbitraries.ts'

test('a file decodes alike in every encoding and line end, and settings are saved back byte for byte', () => {
  const utf16 = (saved) => Buffer.from(saved, 'utf16le')
  const marked = (toBytes) => (saved) => toBytes(`\ufeff${saved}`)
  const encode = fc.constantFrom(Buffer.from, ...[Buffer.from, utf16, (saved) => utf16(saved).swap16()].map(marked))
  holds(text, fc.constantFrom('\n', '\r\n'), encode, (body, end, toBytes) => {
    const content = `#${body.replaceAll('\r', '')}`
    const bytes = toBytes(content.replaceAll('\n', end))
    expect(decodeText(bytes)).toBe(content)
    expect(textOfFile(bytes)).toBe(content.includes('\0') ? undefined : content)
    if (!content.includes('\0')) expect(savedText(bytes).encode(content.replaceAll('\n', end))).toEqual(bytes)
  })
  holds(fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]), fc.uint8Array(), (mark, rest) => {
    const bytes = Buffer.from([...mark, ...rest])
    const saved = savedText(bytes)
    expect(saved?.encode(saved.text)).toEqual(textOfFile(bytes) === undefined ? undefined : bytes)
  })
})
