import { decodeText } from '../../util/encoding.ts'
import { UserError } from '../../util/errors.ts'
import { assertWithin } from '../../util/limits.ts'
import { parseJson } from '../../util/text.ts'

const SILENCE_MS = 1000
const DEADLINE_MS = 3000

/** Some agents never close a hook's stdin, so a whole JSON value, or a short silence, also ends it. */
function readInput(): Promise<string> {
  const { stdin } = process
  if (stdin.isTTY) return Promise.resolve('')
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = []
    let size = 0
    const text = () => decodeText(Buffer.concat(chunks))
    const stop = () => {
      clearTimeout(silence)
      clearTimeout(deadline)
      stdin.destroy()
    }
    const finish = () => {
      stop()
      resolve(text())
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
        if (/\}\s*$/.test(chunk.subarray(-8).toString()) && parseJson(text()) !== undefined) finish()
      } catch (error) {
        stop()
        reject(error)
      }
    })
  })
}

export async function readPayload(): Promise<unknown> {
  const text = await readInput()
  const payload = text.trim() === '' ? {} : parseJson(text)
  if (payload === undefined) throw new UserError('The hook payload on stdin is not JSON.')
  return payload
}
