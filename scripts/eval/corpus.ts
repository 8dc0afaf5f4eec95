import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import * as z from 'zod/mini'
import { decodeText } from '../../src/util/encoding.ts'
import { UserError } from '../../src/util/errors.ts'
import { compareText, parseJson } from '../../src/util/text.ts'

const nonEmpty = <T extends z.ZodMiniType>(member: T) => z.array(member).check(z.minLength(1))
const Fact = z.object({ kind: z.string(), match: nonEmpty(nonEmpty(z.string().check(z.minLength(1)))) })
const Labels = z.record(z.string(), z.object({ facts: z.array(Fact) }))

export type Fact = z.infer<typeof Fact>

export interface LabelledSession {
  id: string
  transcript: Buffer
  facts: Fact[]
}

function readTranscript(folder: string, id: string): Buffer {
  const plain = join(folder, `${id}.jsonl`)
  if (existsSync(plain)) return readFileSync(plain)
  if (existsSync(`${plain}.gz`)) return gunzipSync(readFileSync(`${plain}.gz`))
  throw new UserError(`labels.json names ${id}, but there is no ${plain} or ${plain}.gz.`)
}

/** The sessions that the folder's `labels.json` names, in the order of their ids. */
export function readCorpus(folder: string): LabelledSession[] {
  const path = join(folder, 'labels.json')
  if (!existsSync(path)) throw new UserError(`There is no ${path}.`)
  const labels = Labels.safeParse(parseJson(decodeText(readFileSync(path))))
  if (!labels.success) throw new UserError(`${path} is not a valid list of facts:\n${z.prettifyError(labels.error)}`)
  return Object.entries(labels.data)
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, { facts }]) => ({ id, facts, transcript: readTranscript(folder, id) }))
}
