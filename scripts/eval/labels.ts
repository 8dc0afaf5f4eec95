/** Finds the labelled sentences in the mirrors. The labels hold no text: only where a sentence is, and its hash. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Conversation } from '../../src/conversation/turn.ts'
import { ownTurns } from '../../src/distill/content.ts'
import { type Candidate, speechesOf } from '../../src/distill/offline/candidates.ts'
import type { Role } from '../../src/distill/offline/classifier/roles.ts'
import { cleanerFor } from '../../src/distill/offline/clean.ts'
import { hashOf as fullHash } from '../../src/util/hash.ts'
import type { Example } from './fit.ts'
import { objectIn, readTranscript, rootsOf } from './mirror.ts'

const ROLE_OF: Record<string, Role> = {
  D: 'decision',
  M: 'choice',
  X: 'deadEnd',
  N: 'nextStep',
  R: 'rule',
  Q: 'request',
  E: 'errand',
  C: 'cause',
  P: 'done',
  A: 'advice',
  F: 'detail',
  O: 'noise',
}

export interface Labelled extends Example {
  team: string
  /** It was drawn at random, and not because some weights gave it a high score. */
  isSampled: boolean
}

/** A session, or a commit that stands for one that did nothing but write its message. */
export interface Source {
  team: string
  conversation: Conversation
  /** As labels.txt and verdicts.txt have them. */
  labels: string[]
  verdicts: string[]
  /** The sentences that its labels were found to mean. */
  labelled: Labelled[]
}

/** What a label names its text by. */
export const shortHash = (text: string): string => fullHash(text).slice(0, 6)

export const hashOf = ({ source, text }: Pick<Candidate, 'source' | 'text'>): string => shortHash(`${source}\n${text}`)

async function conversationAt(mirror: string, object: string): Promise<Conversation> {
  const { type, content } = objectIn(mirror, object)
  // The labels must outlast changes to the redactor, so nothing is redacted.
  if (type === 'blob') return readTranscript(content, { redact: (text) => text, whole: true })
  const message = content.subarray(content.indexOf('\n\n') + 2).toString()
  return { records: 1, unreadable: 0, turns: [{ number: 1, entries: [{ kind: 'commit', message }] }] }
}

/** What a file of labels has under each heading: the words of each line. */
export function groupsIn(file: string): { heading: string; lines: string[][] }[] {
  const [, ...groups] = readFileSync(new URL(`data/${file}`, import.meta.url), 'utf8').split(/^# /m)
  return groups.map((group) => {
    const [heading = '', ...lines] = group.trim().split('\n')
    return { heading, lines: lines.map((line) => line.split(' ')) }
  })
}

/** A file's labels, by "team object". */
const linesOf = (file: string): Map<string, string[]> =>
  new Map(
    groupsIn(file).flatMap(({ heading, lines }) =>
      lines.map(([object, ...labels]) => [`${heading} ${object}`, labels] as const),
    ),
  )

/** `mirrors` holds each repository at `<owner>/<name>`. */
export async function readSources(mirrors: string, read = conversationAt): Promise<Source[]> {
  const [labels, verdicts] = [linesOf('labels.txt'), linesOf('verdicts.txt')]
  const sources: Source[] = []
  for (const key of new Set([...labels.keys(), ...verdicts.keys()])) {
    const [team = '', object = ''] = key.split(' ')
    const conversation = await read(join(mirrors, team), object)
    const source = { team, conversation, labels: labels.get(key) ?? [], verdicts: verdicts.get(key) ?? [] }
    sources.push({ ...source, labelled: labelledIn(source) })
  }
  return sources
}

/** A label is lost when a reader comes to cut its sentence otherwise. */
function labelledIn({ team, conversation, labels }: Omit<Source, 'labelled'>): Labelled[] {
  if (labels.length === 0) return []
  const speeches = speechesOf(ownTurns(conversation.turns), cleanerFor(rootsOf(conversation))).flat()
  const candidates = speeches.flatMap((speech) => speech.candidates)
  const byHash = new Map(candidates.reverse().map((candidate) => [hashOf(candidate), candidate]))
  return labels.flatMap((label) => {
    const [candidate, role] = [byHash.get(label.slice(1, 7)), ROLE_OF[label.charAt(0)]]
    return candidate && role ? { team, candidate, role, isSampled: !label.endsWith('+') } : []
  })
}
