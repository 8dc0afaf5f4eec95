import { oneLine, parseJson } from '../../util/text.ts'
import { warningsDuring } from '../../util/warnings.ts'
import { isSessionPath } from '../paths.ts'
import { parseSession, type Session } from '../session-file.ts'
import { idsWithin } from './fingerprints.ts'
import { isForgottenItem } from './items.ts'
import { PURGED } from './quotes.ts'

/** Reads and edits a session's file line by line, so that what this release does not understand is kept. */

export const sessionOfPath = (path: string): string | undefined =>
  isSessionPath(path) ? path.slice(path.lastIndexOf('/') + 1, -'.md'.length) : undefined

/** A malformed file is reported by those who read it, not by forgetting. */
export function parseQuietly(path: string, file: string): Session | undefined {
  let session: Session | undefined
  warningsDuring(() => {
    session = parseSession(path, file)
  })
  return session
}

const ITEM_LINE = /^- (.*?)(?:<!-- t\d+ \w+ r\d+ -->\s*)?$/s
const TEXT_FIELD = /^(title|branch|files): (.*)$/s

/** The texts on a line: an item, the title, the branch or the edited files. */
export function textsOn(line: string): string[] {
  const [, key, value = ''] = TEXT_FIELD.exec(line) ?? []
  const texts = key ? [parseJson(value) ?? value].flat() : [ITEM_LINE.exec(line)?.[1] ?? /^# (.*)$/s.exec(line)?.[1]]
  return texts.flatMap((text) => (typeof text === 'string' && text !== PURGED ? oneLine(text) : []))
}

function withoutTextsOn(line: string, goes: (text: string) => boolean): string | [] {
  const texts = textsOn(line)
  const kept = texts.filter((text) => !goes(text))
  if (kept.length === texts.length) return line
  if (line.startsWith('files: ')) return `files: ${JSON.stringify(kept)}`
  if (line.startsWith('title: ')) return `title: "${PURGED}"`
  return line.startsWith('# ') ? `# ${PURGED}` : []
}

/** A session's file without the texts that `goes` picks. Every other line stays as it is. */
export function withoutTexts(file: string, goes: (text: string) => boolean): string {
  const kept = file
    .split('\n')
    .flatMap((line) => withoutTextsOn(line, goes))
    .join('\n')
  if (kept === file) return file
  // Empty sections go too, so that the file is what a new capture would write.
  const [head = '', ...sections] = kept.split(/^(?=## )/m)
  const left = sections.map((section) => `${section.trimEnd()}\n`).filter((section) => /\n./.test(section))
  // With a higher revision this version wins a merge, also in an older release that cannot erase it.
  return head.replace(/^revision: (\d{1,9})$/m, (_, revision) => `revision: ${Number(revision) + 1}`) + left.join('\n')
}

/** Tells which of a session's texts some tombstones name. */
export class ForgottenTexts {
  /** A history has many versions of each file, with the same texts. */
  private readonly verdicts = new Map<string, boolean>()

  constructor(private readonly ids: ReadonlySet<string>) {}

  isWithin(session: string, text: string): boolean {
    const key = `${session} ${text}`
    const verdict = this.verdicts.get(key) ?? idsWithin(session, text).some((id) => this.ids.has(id))
    this.verdicts.set(key, verdict)
    return verdict
  }

  inFile(session: string, path: string, file: string): Set<string> {
    const items = parseQuietly(path, file)?.items ?? []
    const byOrigin = items.filter((item) => isForgottenItem(session, item, this.ids)).map(({ text }) => text)
    const texts = file.split('\n').flatMap(textsOn)
    return new Set([...byOrigin, ...texts.filter((text) => this.isWithin(session, text))])
  }
}
