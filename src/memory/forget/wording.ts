import { decodeText } from '../../util/encoding.ts'
import { oneLine } from '../../util/text.ts'
import { parseEvent } from '../event.ts'
import { textId } from '../item-ids.ts'
import { isLogPath, isSessionPath } from '../paths.ts'
import { withReason } from '../records.ts'
import { itemOn, titleOn } from './session-lines.ts'
import type { Tombstone } from './tombstone.ts'

export const sessionOfPath = (path: string): string | undefined =>
  isSessionPath(path) ? path.slice(path.lastIndexOf('/') + 1, -'.md'.length) : undefined

/** What purged records said. A tombstone does not tell, so it is gathered from the files that still hold them. */
export class Wording {
  /** Of decisions, memory lines, diary entries and items. */
  readonly texts = new Set<string>()
  /** Of whole sessions, by name. */
  readonly sessions = new Map<string, Set<string>>()
  /** Of everything, by id. */
  readonly said = new Map<string, Set<string>>()
  private readonly ids: Set<string>
  private readonly holders: Set<string>
  private readonly unseen: Set<string>

  constructor(purged: readonly Tombstone[] = []) {
    this.ids = new Set(purged.map(({ id }) => id))
    this.holders = new Set(purged.map(({ id, session }) => session ?? id))
    this.unseen = new Set(purged.flatMap(({ id, session, source }) => ((session ?? source) ? [] : id)))
  }

  /** An event never changes, so logs stop mattering once each has been seen. A session's file has many versions. */
  wants(path: string): boolean {
    return isLogPath(path) ? this.unseen.size > 0 : this.holders.has(sessionOfPath(path) ?? '')
  }

  gather(path: string, bytes: Buffer): void {
    if (!this.wants(path)) return
    const session = sessionOfPath(path)
    if (session) this.gatherSession(session, decodeText(bytes))
    else if ([...this.unseen].some((id) => bytes.includes(id))) this.gatherEvents(decodeText(bytes))
  }

  private add(id: string, text: string, isSession = false): void {
    const said = (this.said.get(id) ?? new Set<string>()).add(text)
    this.said.set(id, said)
    if (isSession) this.sessions.set(id, said)
    else this.texts.add(text)
  }

  private gatherSession(name: string, file: string): void {
    for (const text of file.split('\n').flatMap((line) => itemOn(line) ?? titleOn(line) ?? [])) {
      if (this.ids.has(name)) this.add(name, text, true)
      if (this.ids.has(textId(name, text))) this.add(textId(name, text), text)
    }
  }

  private gatherEvents(log: string): void {
    for (const { id, data } of log.split('\n').flatMap((line) => parseEvent(line) ?? [])) {
      if (!this.unseen.delete(id) || typeof data.text !== 'string') continue
      const text = oneLine(data.text)
      this.add(id, text)
      // A reason alone is not looked for: other decisions may well give the same one.
      this.add(id, withReason({ text, why: typeof data.why === 'string' ? oneLine(data.why) : undefined }))
    }
  }
}
