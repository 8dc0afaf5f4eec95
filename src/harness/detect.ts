import { decodeText, notTextError } from '../util/encoding.ts'
import { UserError } from '../util/errors.ts'
import type { Harness } from './harness.ts'
import { HARNESSES } from './registry.ts'
import { eachLine, type TranscriptFile, withTranscript } from './shared/lines.ts'

const HEAD_BYTES = 64 * 1024
const LINES_TRIED = 200

/** The agent that wrote this file, told from its content. */
export async function harnessOfTranscript(path: string): Promise<Harness> {
  return withTranscript(path, async (file) => {
    const head = decodeText(await file.bytes(0, HEAD_BYTES))
    if (file.size <= HEAD_BYTES && head.trim() === '') throw new UserError(`The transcript ${path} is empty.`)
    const harness = (await recogniseHead(head)) ?? (await recogniseLines(file))
    if (harness) return harness
    if (head.includes('\0')) throw notTextError(path)
    const labels = HARNESSES.map(({ label }) => label).join(', ')
    throw new UserError(`${path} is not a transcript in a format that Baton knows (${labels}).`)
  })
}

/** One format at a time, so that those after the right one are not loaded. */
async function recogniseHead(head: string): Promise<Harness | undefined> {
  for (const harness of HARNESSES) if ((await harness.transcripts()).recognises(head)) return harness
  return undefined
}

/** Looks past first lines that are damaged or fill the whole head. */
async function recogniseLines(file: TranscriptFile): Promise<Harness | undefined> {
  const formats = await Promise.all(HARNESSES.map((harness) => harness.transcripts()))
  const recognise = (line: string) => HARNESSES[formats.findIndex((format) => format.recognises(line))]
  let harness: Harness | undefined
  let tried = 0
  const { tail } = await eachLine(file, 0, (line) => {
    harness = line && recognise(line.toString())
    return harness || ++tried >= LINES_TRIED ? 'stop' : undefined
  })
  return harness ?? recognise(tail.toString())
}
