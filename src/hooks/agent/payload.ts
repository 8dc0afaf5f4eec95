import { readSync } from 'node:fs'
import { decodeText } from '../../util/encoding.ts'
import { UserError } from '../../util/errors.ts'
import { assertWithin } from '../../util/limits.ts'
import { parseJson } from '../../util/text.ts'

const SILENCE_MS = 1000
const DEADLINE_MS = 3000
const USUAL_BYTES = 64 * 1024

/**
 * What has arrived already, which is nearly always all. Starting the stream for it would take a seventh of a hook's time.
 * Call it once `process.stdin` exists: that has made a pipe non-blocking, except on Windows.
 */
function readWaiting(): Buffer {
  if (process.platform === 'win32') return Buffer.alloc(0)
  const bytes = Buffer.allocUnsafe(USUAL_BYTES)
  try {
    return bytes.subarray(0, readSync(0, bytes))
  } catch {
    return Buffer.alloc(0)
  }
}

function isWhole(chunks: readonly Buffer[]): boolean {
  const mayBe = chunks.at(-1)?.subarray(-8).toString().trimEnd().endsWith('}') ?? false
  return mayBe && parseJson(decodeText(Buffer.concat(chunks))) !== undefined
}

/** Some agents never close a hook's stdin, so a whole JSON value, or a short silence, also ends it. */
function readRest(first: Buffer): Promise<Buffer> {
  const { stdin } = process
  return new Promise((resolve, reject) => {
    const chunks = [first]
    let size = first.length
    const stop = () => {
      clearTimeout(silence)
      clearTimeout(deadline)
      stdin.destroy()
    }
    const finish = () => {
      stop()
      resolve(Buffer.concat(chunks))
    }
    // After a stall Node runs timers before it reads input, so setImmediate lets waiting input be read first.
    const silence = setTimeout(() => setImmediate(finish), SILENCE_MS)
    const deadline = setTimeout(() => setImmediate(finish), DEADLINE_MS)
    stdin.on('end', finish).on('error', finish)
    stdin.on('data', (chunk: Buffer) => {
      chunks.push(chunk)
      size += chunk.length
      silence.refresh()
      try {
        assertWithin('hookPayloadBytes', size, 'The hook payload')
        if (isWhole(chunks)) finish()
      } catch (error) {
        stop()
        reject(error)
      }
    })
  })
}

async function readInput(): Promise<string> {
  if (process.stdin.isTTY) return ''
  const waiting = readWaiting()
  return decodeText(isWhole([waiting]) ? waiting : await readRest(waiting))
}

export async function readPayload(): Promise<unknown> {
  const text = await readInput()
  const payload = text.trim() === '' ? {} : parseJson(text)
  if (payload === undefined) throw new UserError('The hook payload on stdin is not JSON.')
  return payload
}
