import fc from 'fast-check'
import { expect, test } from 'vitest'
import { savedText } from '../../src/setup/files/saved-text.ts'
import { decodeText } from '../../src/util/encoding.ts'
import { holds, text } from '../support/arbitraries.ts'

test('a file decodes alike in every encoding and line end, and settings are saved back byte for byte', () => {
  const utf16 = (saved) => Buffer.from(saved, 'utf16le')
  const encode = fc.constantFrom(Buffer.from, utf16, (saved) => utf16(saved).swap16())
  holds(text, fc.constantFrom('', '\ufeff'), fc.constantFrom('\n', '\r\n'), encode, (body, mark, end, toBytes) => {
    const content = `#${body.replaceAll('\r', '')}`
    expect(decodeText(toBytes(mark + content.replaceAll('\n', end)))).toBe(content)
  })
  holds(fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]), fc.uint8Array(), (mark, rest) => {
    const bytes = Buffer.from([...mark, ...rest])
    const saved = savedText(bytes)
    expect(saved.encode(saved.text)).toEqual(bytes)
  })
})
