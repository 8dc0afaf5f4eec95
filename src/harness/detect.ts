import { UserError } from '../errors.ts'
import { decodeText } from '../text.ts'
import type { Harness } from './harness.ts'
import { HARNESSES } from './registry.ts'
import { eachLine, type TranscriptFile, withTranscript } from './shared/lines.ts'

const HEAD_BYTES = 64 * 1024
const LINES_TRIED = 200

/** The agent that wrote this file, told from its content. */
export async function harnessOfTranscript(path: string): Promise<Harness> {
  const formats = await Promise.all(HARNESSES.map((harness) => harness.transcripts()))
  const recognise = (head: string) => HARNESSES[formats.findIndex((format) => format.recognises(head))]

  return withTranscript(path, async (file) => {
    const head = decodeText(await file.bytes(0, HEAD_BYTES))
    if (file.size <= HEAD_BYTES && head.trim() === '') throw new UserError(`The transcript ${path} is empty.`)
    const harness = recognise(head) ?? (await recogniseLines(file, recognise))
    if (harness) return harness
    const labels = HARNESSES.map(({ label }) => label).join(', ')
    throw new UserError(`${path} is not a transcript in a format that Baton knows (${labels}).`)
  })
}

/** Looks past first lines that are damaged or fill the whole head. */
async function recogniseLines(file: TranscriptFile, recognise: (head: string) => Harness | undefined) {
  let harness: Harness | undefined
  let tried = 0
  const { tail } = await eachLine(file, 0, (line) => {
    harness = line && recognise(line.toString())
    return harness || ++tried >= LINES_TRIED ? 'stop' : undefined
  })
  return harness ?? recognise(tail.toString())
}
