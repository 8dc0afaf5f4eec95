import * as z from 'zod/mini'
import { NewEvent } from '../memory/event.ts'
import { isSessionRef, type SessionRef } from '../sessions/session-ref.ts'
import { GitEvent } from './git-event.ts'

const common = {
  /** Also the id of the event that the job leads to, so that running it twice adds nothing. */
  id: z.string(),
  time: z.string(),
  /** The work tree that it came from. */
  root: z.string(),
  failures: z.optional(z.number()),
}

const LifecycleEvent = z.object({
  type: z.enum(['session.started', 'session.resumed', 'session.compacted', 'session.ended']),
  detail: z.optional(z.string()),
})
export type LifecycleEvent = z.infer<typeof LifecycleEvent>

const SessionJob = z.object({
  ...common,
  kind: z.literal('session'),
  session: z.custom<SessionRef>(isSessionRef),
  transcript: z.optional(z.string()),
  lifecycle: z.optional(LifecycleEvent),
  /** Why to capture it now, if at all. */
  capture: z.optional(z.enum(['stop', 'pre-compact', 'session-end', 'push', 'read'])),
  /** The turn's last reply may not have reached the transcript yet. */
  awaitReply: z.optional(z.boolean()),
})
export type SessionJob = z.infer<typeof SessionJob>

/** Looks for sessions that ended with no hook. */
const CatchUpJob = z.object({ ...common, kind: z.literal('catch-up'), starting: z.optional(z.string()) })

/** Commits what someone recorded. The text is already redacted. */
const RecordJob = z.object({
  ...common,
  kind: z.literal('record'),
  events: z.array(NewEvent),
  subject: z.string(),
  details: z.array(z.string()),
})
export type RecordJob = z.infer<typeof RecordJob>

const GitJob = z.object({ ...common, ...GitEvent.shape })
export type GitJob = z.infer<typeof GitJob>

export const Job = z.discriminatedUnion('kind', [SessionJob, GitJob, CatchUpJob, RecordJob])
export type Job = z.infer<typeof Job>

type Unstamped<Each> = Each extends Job ? Omit<Each, keyof typeof common> : never
export type NewJob = Unstamped<Job>
