/** Finds the labelled sentences in the mirrors. The labels hold no text: only where a sentence is, and its hash. */
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Conversation } from '../../src/conversation/turn.ts'
import { ownTurns } from '../../src/distill/content.ts'
import { type Candidate, speechesOf } from '../../src/distill/offline/candidates.ts'
import type { Role } from '../../src/distill/offline/classifier/roles.ts'
import { cleanerFor } from '../../src/distill/offline/statement.ts'
import type { Example } from './fit.ts'
import { git, readTranscript, rootsOf } from './mirror.ts'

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

const hashOf = ({ source, text }: Candidate) =>
  createHash('sha256').update(`${source}\n${text}`).digest('hex').slice(0, 6)

/** A blob is a transcript. A commit stands for a session that did nothing but write its message. */
async function conversationAt(mirror: string, object: string): Promise<Conversation> {
  const isCommit = git(mirror, 'cat-file', '-t', object).toString().trim() === 'commit'
  // The labels must outlast changes to the redactor, so nothing is redacted.
  if (!isCommit) return readTranscript(git(mirror, 'cat-file', 'blob', object), { redact: (text) => text, whole: true })
  const message = git(mirror, 'log', '-1', '--format=%B', object).toString()
  return { records: 1, unreadable: 0, turns: [{ number: 1, entries: [{ kind: 'commit', message }] }] }
}

/** `mirrors` holds each repository at `<owner>/<name>`. A label is lost when a reader comes to cut its sentence otherwise. */
export async function readLabelled(mirrors: string): Promise<{ labelled: Labelled[]; lost: number }> {
  const [, ...teams] = readFileSync(new URL('data/labels.txt', import.meta.url), 'utf8').split(/^# /m)
  const labelled: Labelled[] = []
  let lost = 0
  for (const [team = '', ...lines] of teams.map((group) => group.trim().split('\n'))) {
    for (const [object = '', ...labels] of lines.map((line) => line.split(' '))) {
      const conversation = await conversationAt(join(mirrors, team), object)
      const speeches = speechesOf(ownTurns(conversation.turns), cleanerFor(rootsOf(conversation))).flat()
      const candidates = speeches.flatMap((speech) => speech.candidates)
      const byHash = new Map(candidates.reverse().map((candidate) => [hashOf(candidate), candidate]))
      for (const label of labels) {
        const [candidate, role] = [byHash.get(label.slice(1, 7)), ROLE_OF[label.charAt(0)]]
        if (candidate && role) labelled.push({ team, candidate, role, isSampled: !label.endsWith('+') })
        else lost++
      }
    }
  }
  return { labelled, lost }
}
