import * as z from 'zod/mini'
import { readHead } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { Line, ObjectId, Time } from '../memory/fields.ts'
import { type NamedSession, named } from '../sessions/current.ts'
import { outboxFiles, putInOutbox, removeFromOutbox } from '../sessions/outbox.ts'
import { readSeen } from '../sessions/seen.ts'
import { codeOf, explain, UserError } from '../util/errors.ts'
import { readTextWithin } from '../util/files.ts'
import { parseJson } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { decide, describeRecorded, type Moment, recordDeadEnd, remember, storable, writeDiary } from './record.ts'
import { proposeRule } from './rules/propose.ts'

/** A request to record, from a command or a tool. It is data, so that a sandboxed shell can leave it for the worker. */

const text = z.string()
const Recording = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['fact', 'diary']), text }),
  z.object({ kind: z.literal('correction'), text, quote: z.optional(text), paths: z.optional(z.array(text)) }),
  z.object({ kind: z.literal('dead-end'), text, why: text }),
  z.object({
    kind: z.literal('decision'),
    text,
    why: text,
    rejected: z.optional(z.array(text)),
    supersedes: z.optional(text),
  }),
])
export type Recording = z.infer<typeof Recording>

const Waiting = z.object({
  session: z.object({ agent: text, id: text }),
  moment: z.object({ time: Time, commit: z.optional(ObjectId), branch: z.optional(Line) }),
  recording: Recording,
})

const VERBS: Record<Recording['kind'], string> = {
  fact: 'Remembered',
  diary: 'Logged',
  correction: 'Remembered',
  'dead-end': 'Recorded',
  decision: 'Decided',
}

function store(clone: Clone, recording: Recording, session?: NamedSession, moment?: Moment) {
  switch (recording.kind) {
    case 'fact':
      return remember(clone, recording.text, session)
    case 'diary':
      return writeDiary(clone, recording.text, session)
    case 'correction':
      return proposeRule(clone, recording, session)
    case 'dead-end':
      return recordDeadEnd(clone, recording, session, moment)
    case 'decision':
      return decide(clone, recording, session, moment)
  }
}

export async function carryOut(clone: Clone, recording: Recording, session?: NamedSession) {
  const recorded = await store(clone, recording, session)
  return { json: recorded, text: describeRecorded(VERBS[recording.kind], recorded) }
}

/** The work tree is no place for a secret either. */
function redacted(clone: Clone, recording: Recording): Recording {
  const clean = (key: string, value: unknown) =>
    typeof value === 'string' && key !== 'kind' && key !== 'supersedes' ? clone.redact(value) : value
  return JSON.parse(JSON.stringify(recording, clean))
}

const CANNOT_WRITE = ['EROFS', 'EPERM', 'EACCES']

/** Where `.git` is read-only, the recording waits in the outbox, provided that hooks will come to collect it. */
export async function carryOutFromShell(clone: Clone, recording: Recording, session?: NamedSession) {
  const { repo } = clone
  try {
    return await carryOut(clone, recording, session)
  } catch (error) {
    // The recording has been checked by the time that the first write fails.
    if (!CANNOT_WRITE.includes(codeOf(error) ?? '') || !session || readSeen(repo, session)?.root !== repo.root)
      throw error
    const moment = { time: new Date().toISOString(), ...readHead(repo) }
    putInOutbox(repo, session, JSON.stringify({ session, moment, recording: redacted(clone, recording) }))
    const text = storable(clone, recording.text, 'The text')
    return { json: { id: null, text, waiting: true }, text: `Accepted, and stored when this turn ends: ${text}` }
  }
}

async function collect(clone: Clone, path: string): Promise<void> {
  const waiting = Waiting.safeParse(parseJson(readTextWithin('eventBytes', path, 'The file') ?? '')).data
  // A file that came with the repository cannot name a session that this clone's hooks have seen.
  if (!waiting || !readSeen(clone.repo, waiting.session)) return
  const time = new Date(Math.min(Date.parse(waiting.moment.time), Date.now())).toISOString()
  const moment = { ...waiting.moment, time }
  try {
    await store(clone, waiting.recording, named(waiting.session), moment)
  } catch (error) {
    // Such an error either refuses the text, or says that the queue now has it.
    if (error instanceof UserError) removeFromOutbox(clone.repo, path)
    throw error
  }
  removeFromOutbox(clone.repo, path)
}

/** Stores what sandboxed shells left in this work tree. Each passes the same checks as a call of the MCP tool. */
export async function collectOutbox(clone: Clone): Promise<void> {
  for (const path of outboxFiles(clone.repo))
    await collect(clone, path).catch((error) => addWarning(`${path} was not recorded: ${explain(error)}`))
}
