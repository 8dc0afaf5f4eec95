import { OFFLINE, withText } from '../conversation/summary.ts'
import type { Conversation } from '../conversation/turn.ts'
import { hasContent } from '../distill/content.ts'
import { editedFiles } from '../distill/paths.ts'
import type { Clone } from '../memory/clone.ts'
import { Time } from '../memory/fields.ts'
import { withoutForgotten } from '../memory/forget/items.ts'
import type { Session } from '../memory/session-file.ts'
import { sessionName } from '../memory/session-name.ts'
import type { Files } from '../memory/snapshot.ts'
import { clip, oneLine } from '../util/text.ts'
import { withAutomation } from './errand.ts'
import { isForeign, readSource, rootsOf, unreadBytes } from './read-transcript.ts'
import { readSeen } from './seen.ts'
import type { Source } from './sources.ts'

const MAX_FILES = 200
const TITLE_LENGTH = 120

/** A transcript distilled, and not yet stored. */
export interface Distilled {
  source: Source
  conversation: Conversation
  roots: string[]
  session: Session
  /** False when nothing was asked or done, or when it belongs to another repository. */
  hasContent: boolean
}

export async function summarise(clone: Clone, source: Source): Promise<Distilled> {
  const conversation = await readSource(clone, source)
  const roots = rootsOf(clone, source, conversation)
  // Hooks load this file, and most of them have nothing to distil and no use for the classifier's weights.
  const { DISTILLER_VERSION, distil } = await import('../distill/offline/distil.ts')
  const { title, items } = distil(conversation, roots)
  const clean = (text: string) => clone.redact(oneLine(text))
  const timeOr = (time: string | undefined, fallback: number) =>
    Time.safeParse(time).data ?? new Date(fallback).toISOString()

  const session: Session = {
    name: sessionName(source.agent, source.id),
    id: source.id,
    agent: source.agent,
    author: clone.person.name,
    email: clone.person.email,
    branch: conversation.branch && clean(conversation.branch),
    startedAt: timeOr(conversation.startedAt, readSeen(clone.repo, source)?.firstHookAt ?? source.modifiedAt),
    endedAt: timeOr(conversation.endedAt, source.modifiedAt),
    title: clip(clean(title), TITLE_LENGTH) || 'Untitled',
    distiller: OFFLINE,
    distillerVersion: DISTILLER_VERSION,
    records: conversation.records,
    revision: 1,
    forkedFrom: conversation.forkedFrom,
    tokens: conversation.usage,
    files: editedFiles(conversation.turns, roots).slice(-MAX_FILES).map(clean),
    // Items are redacted again, since joining two harmless texts can form a secret.
    items: items.map((item) => withText(item, clean(item.text))),
  }
  return {
    source,
    conversation,
    roots,
    session: withAutomation(session, conversation),
    hasContent: hasContent(conversation) && !isForeign(clone, conversation),
  }
}

/** For callers that cannot wait long. Undefined if there is too much to read, or nothing that may be shown. */
export async function summariseUnlessForgotten(
  clone: Clone,
  memory: Files,
  source: Source,
  maxUnreadBytes: number,
): Promise<Session | undefined> {
  if (memory.forgotten().has(sessionName(source.agent, source.id))) return undefined
  if (source.size > maxUnreadBytes && unreadBytes(clone, source) > maxUnreadBytes) return undefined
  const { session, conversation, hasContent } = await summarise(clone, source)
  return hasContent ? withoutForgotten(session, conversation.turns, memory) : undefined
}
