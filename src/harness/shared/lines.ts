import { readSync } from 'node:fs'
import { type FileHandle, open, stat } from 'node:fs/promises'
import { encodingOf } from '../../util/encoding.ts'
import { codeOf, messageOf, UserError } from '../../util/errors.ts'
import { LIMITS } from '../../util/limits.ts'

const CHUNK_BYTES = 256 * 1024
const NEWLINES = { 'utf-16le': Buffer.from([10, 0]), 'utf-16be': Buffer.from([0, 10]) }

export interface TranscriptFile {
  handle: FileHandle
  /** As it was when opened. What the agent appends meanwhile is left for the next read. */
  size: number
  utf16: keyof typeof NEWLINES | undefined
  bytes(position: number, length: number): Promise<Buffer>
}

async function openFile(path: string): Promise<{ handle: FileHandle; size: number }> {
  try {
    const stats = await stat(path)
    if (stats.isFile()) return { handle: await open(path), size: stats.size }
    throw new UserError(`${path} is ${stats.isDirectory() ? 'a folder' : 'a pipe or a device'}, not a transcript file.`)
  } catch (cause) {
    if (cause instanceof UserError) throw cause
    const missing = codeOf(cause) === 'ENOENT' || codeOf(cause) === 'ENOTDIR'
    const reason = missing ? 'does not exist' : `cannot be read: ${messageOf(cause)}`
    throw new UserError(`The transcript ${path} ${reason}.`, { cause })
  }
}

export async function withTranscript<T>(path: string, use: (file: TranscriptFile) => Promise<T>): Promise<T> {
  const { handle, size } = await openFile(path)
  async function bytes(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, position)
    return buffer.subarray(0, bytesRead)
  }
  try {
    const encoding = encodingOf(await bytes(0, 4))
    return await use({ handle, size, bytes, utf16: encoding === 'utf-8' ? undefined : encoding })
  } finally {
    await handle.close()
  }
}

function nextNewline(bytes: Buffer, from: number, utf16: TranscriptFile['utf16']): number {
  if (!utf16) return bytes.indexOf(10, from)
  let at = bytes.indexOf(NEWLINES[utf16], from)
  while (at % 2 === 1) at = bytes.indexOf(NEWLINES[utf16], at + 1)
  return at
}

function asUtf8(bytes: Buffer, utf16: TranscriptFile['utf16']): Buffer {
  if (!utf16) return bytes
  // The mark stays and half a character goes, so that the text's length tells how many bytes were read.
  return Buffer.from(new TextDecoder(utf16, { ignoreBOM: true }).decode(bytes.subarray(0, bytes.length & ~1)))
}

/**
 * Visits each finished line from `start` on, as UTF-8 bytes that are valid only during the call.
 * A line over the limit is visited as undefined. Returns the unfinished last line and where it starts.
 */
export async function eachLine(
  file: TranscriptFile,
  start: number,
  visit: (line: Buffer | undefined) => 'stop' | undefined,
): Promise<{ offset: number; tail: Buffer }> {
  const { handle, size, utf16 } = file
  const newlineBytes = utf16 ? 2 : 1
  let buffer = Buffer.allocUnsafe(Math.min(8 * CHUNK_BYTES, size - start))
  let offset = start
  let position = start
  let held = 0
  let tooLong = false

  while (position < size) {
    const wanted = Math.min(CHUNK_BYTES, size - position)
    if (held + wanted > buffer.length) {
      // The buffer grows once, straight to the limit, because pages that are never written take no memory.
      const larger = Buffer.allocUnsafe(LIMITS.transcriptLineBytes + CHUNK_BYTES)
      buffer.copy(larger, 0, 0, held)
      buffer = larger
    }
    // The read is synchronous because handing it to another thread would cost more than the read itself.
    const bytesRead = readSync(handle.fd, buffer, held, wanted, position)
    if (bytesRead === 0) break
    position += bytesRead
    const bytes = buffer.subarray(0, held + bytesRead)

    let from = 0
    for (let end = nextNewline(bytes, held, utf16); end >= 0; end = nextNewline(bytes, from, utf16)) {
      tooLong ||= end - from > LIMITS.transcriptLineBytes
      const outcome = visit(tooLong ? undefined : asUtf8(bytes.subarray(from, end), utf16))
      tooLong = false
      from = end + newlineBytes
      offset = position - bytes.length + from
      if (outcome === 'stop') return { offset, tail: Buffer.alloc(0) }
    }
    tooLong ||= bytes.length - from > LIMITS.transcriptLineBytes
    held = tooLong ? 0 : bytes.length - from
    if (from > 0) buffer.copyWithin(0, from, from + held)
  }
  return { offset, tail: asUtf8(buffer.subarray(0, held), utf16) }
}
