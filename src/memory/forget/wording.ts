import { decodeText } from '../../util/encoding.ts'
import { oneLine } from '../../util/text.ts'
import { type AuditEvent, parseEvent } from '../event.ts'
import { isLogPath } from '../paths.ts'
import { withReason } from '../recorded.ts'
import { textsOfEvent } from './event-texts.ts'
import { eventOfFieldId, fieldId } from './part-ids.ts'
import { ForgottenTexts, sessionOfPath, textsOn } from './session-lines.ts'
import type { Tombstone } from './tombstone.ts'

/** What purged records said. A tombstone holds no text, so it is gathered from the files that still have it. */
export class Wording {
  /** The texts of events and items. */
  readonly texts = new Set<string>()
  /** The texts of whole sessions, by name. */
  readonly sessions = new Map<string, Set<string>>()
  private readonly ids: Set<string>
  private readonly forgottenTexts: ForgottenTexts
  private readonly sessionNames: Set<string>
  private readonly unseenEvents: Set<string>

  constructor(purged: readonly Tombstone[] = []) {
    this.ids = new Set(purged.map(({ id }) => id))
    this.forgottenTexts = new ForgottenTexts(this.ids)
    this.sessionNames = new Set(purged.map(({ id, session }) => session ?? id))
    this.unseenEvents = new Set(
      purged.flatMap(({ id, session, source }) => ((session ?? source) ? [] : (eventOfFieldId(id) ?? id))),
    )
  }

  /** Logs are read only until each event has been seen. Every version of a session's file is read. */
  wants(path: string): boolean {
    return isLogPath(path) ? this.unseenEvents.size > 0 : this.sessionNames.has(sessionOfPath(path) ?? '')
  }

  gather(path: string, bytes: Buffer): void {
    if (!this.wants(path)) return
    const session = sessionOfPath(path)
    if (session) this.gatherSession(session, path, decodeText(bytes))
    else if ([...this.unseenEvents].some((id) => bytes.includes(id))) {
      for (const line of decodeText(bytes).split('\n')) this.gatherEvent(parseEvent(line))
    }
  }

  private gatherSession(name: string, path: string, file: string): void {
    for (const text of this.forgottenTexts.inFile(name, path, file)) this.texts.add(text)
    if (!this.ids.has(name)) return
    const said = file.split('\n').flatMap((line) => (/^(branch|files): /.test(line) ? [] : textsOn(line)))
    this.sessions.set(name, new Set([...(this.sessions.get(name) ?? []), ...said]))
  }

  private gatherEvent(event: AuditEvent | undefined): void {
    if (!event || !this.unseenEvents.has(event.id)) return
    const { id, data } = event
    const fields = textsOfEvent({ ...event }).filter(({ field }) => this.ids.has(fieldId(id, field)))
    for (const { value } of fields) this.texts.add(oneLine(value))
    // A version whose fields are already blank may come before one that still has them.
    if (fields.length > 0 || this.ids.has(id)) this.unseenEvents.delete(id)
    if (!this.ids.has(id) || typeof data.text !== 'string') return
    const text = oneLine(data.text)
    // A reason alone is not looked for, because other decisions may give the same one.
    this.texts.add(text).add(withReason({ text, why: typeof data.why === 'string' ? oneLine(data.why) : undefined }))
  }
}
