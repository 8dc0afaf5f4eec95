import { statSync } from 'node:fs'
import { basename, relative } from 'node:path'
import * as z from 'zod/mini'
import { fitItems, type Item, renderItems, SECTIONS, type Section, SUMMARY_BUDGET } from '../conversation/summary.ts'
import { lastChangeOf } from '../git/file-history.ts'
import { Time } from '../memory/fields.ts'
import { sessionPath } from '../memory/paths.ts'
import { formatSession, type Session } from '../memory/session-file.ts'
import { sessionName } from '../memory/session-name.ts'
import { readSession, storedSessions } from '../memory/sessions.ts'
import { CTXLOOM } from '../sessions/filter.ts'
import { messageOf } from '../util/errors.ts'
import { LIMITS } from '../util/limits.ts'
import { type Entry, entriesOf, splitFrontMatter, underHeadings } from '../util/markdown-entries.ts'
import { clip, plural } from '../util/text.ts'
import { parseYaml } from '../util/yaml.ts'
import { type Importable, tally } from './importable.ts'
import type { Reader } from './reader.ts'

/** Each of ctxloom's distilled files becomes a session. They name no agent, so the tool stands in for one. */

const TITLE_LENGTH = 100

const text = z.optional(z.string())
/** Early versions wrote the whole file as YAML, with the summary under `content`. */
const Fields = z.object({ session_id: text, distilled_at: text, created_at: text, summary: text, content: text })

/** A model wrote the headings, so they vary, and one word of a heading picks its section. */
const HEADINGS: [RegExp, Section][] = [
  [/dead end|failed|did ?n.t work|rejected/i, 'Dead ends'],
  [/decision/i, 'Decisions'],
  [/\bopen\b|next|to-?do|pending|remaining/i, 'Next steps'],
  [/goal|objective|purpose/i, 'Goal'],
  [/instruction|preference/i, 'Instructions'],
  [/complete|done|progress|state|status/i, 'Progress'],
  [/context/i, 'Context'],
]

const sectionOf = (heading: string) => HEADINGS.find(([words]) => words.test(heading))?.[1]

function placed({ headings, text }: Entry): Pick<Item, 'section' | 'text'> {
  const names = headings.filter((each) => each.level > 1 || sectionOf(each.text)).map((each) => each.text)
  const at = names.findIndex(sectionOf)
  return { section: sectionOf(names[at] ?? '') ?? 'Context', text: underHeadings(names.slice(at + 1), text) }
}

const SAYS_NOTHING = /^[_*(]*(?:none|n\/a|empty session — .*)[.)*_]*$/i

/** The first item of every section ranks above any second one, so a cut leaves each section its share. */
function itemsOf(reader: Reader, body: string): Item[] {
  const found = entriesOf(reader.storable(body))
    .filter((entry) => !SAYS_NOTHING.test(entry.text))
    .map(placed)
  return SECTIONS.flatMap((section) => {
    const texts = found.filter((item) => item.section === section).map((item) => reader.storableLine(item.text))
    return [...new Set(texts.filter(Boolean))].map((line, at): Item => {
      return { section, text: clip(line, LIMITS.noteCharacters), turn: 0, speaker: 'agent', rank: at + 1 }
    })
  })
}

/** The date of a file that states none. Every clone agrees on that of its last commit, so that comes first. */
function savedAt({ clone: { repo } }: Reader, path: string): string {
  const commit = lastChangeOf(repo, relative(repo.root, path))
  return new Date(commit?.time ?? statSync(path).mtime).toISOString()
}

function parse(path: string, content: string) {
  const { frontMatter, body } = /\.ya?ml$/i.test(path) ? { frontMatter: content, body: '' } : splitFrontMatter(content)
  const { data } = Fields.safeParse(frontMatter ? parseYaml(frontMatter, 'its YAML', 'failsafe').value : {})
  if (!data) throw new Error("its fields are not ctxloom's")
  return { ...data, body: data.content ?? body }
}

function sessionIn(reader: Reader, path: string): Session | undefined {
  if (!/\.(md|ya?ml)$/i.test(path)) return reader.leaveOut(path, 'it is not a Markdown or YAML file')
  const content = reader.text(path, LIMITS.yamlBytes)
  if (content === undefined) return undefined
  let file: ReturnType<typeof parse>
  try {
    file = parse(path, content)
  } catch (error) {
    return reader.leaveOut(path, messageOf(error))
  }
  const all = itemsOf(reader, file.body)
  const items = fitItems(all, SUMMARY_BUDGET)
  if (!items[0]) return reader.leaveOut(path, 'it holds no summary')
  if (items.length < all.length) {
    reader.leaveOut(path, `${plural(all.length - items.length, 'item')} did not fit ${SUMMARY_BUDGET} characters`)
  }
  const id = clip(reader.keyOf(file.session_id || basename(path).replace(/\.\w+$/, '')), TITLE_LENGTH)
  const time = Time.safeParse(file.distilled_at ?? file.created_at).data ?? savedAt(reader, path)
  const lead = items.find(({ section }) => section === 'Goal' || section === 'Progress') ?? items[0]
  const { name: author, email } = reader.clone.person
  return {
    ...{ name: sessionName(CTXLOOM, id), id, agent: CTXLOOM, author, email, startedAt: time, endedAt: time },
    title: clip(reader.storableLine(file.summary ?? '') || lead.text, TITLE_LENGTH),
    ...{ distiller: CTXLOOM, records: 0, revision: 1, files: [], items },
  }
}

export function readCtxloom(reader: Reader, path: string, files: readonly string[]): Importable {
  const sessions = files.flatMap((file) => sessionIn(reader, file) ?? [])
  return {
    kind: 'ctxloom',
    path,
    draft(draft) {
      const rows = new Map<string, Pick<Session, 'name' | 'agent' | 'startedAt' | 'endedAt'>>(
        storedSessions(draft.base).map((row) => [row.id, row]),
      )
      const forgotten = draft.forgotten()

      /** What to store: nothing if Baton captured the session itself, and a revision if it was distilled again. */
      function toStore(session: Session): Session | undefined {
        const row = rows.get(session.id)
        if (!row) return forgotten.has(session.name) ? undefined : session
        const stored = row.agent === CTXLOOM && session.endedAt > row.endedAt && readSession(draft, row)
        if (!stored || renderItems(stored.items) === renderItems(session.items)) return undefined
        const { title, items, endedAt } = session
        return { ...stored, title, items, endedAt, revision: stored.revision + 1 }
      }

      const written = sessions.flatMap((found) => {
        const session = toStore(found)
        if (!session) return []
        draft.write(sessionPath(session.name, session.startedAt), formatSession(session))
        rows.set(session.id, session)
        return session
      })
      return {
        subject: `session: import ${plural(written.length, 'session')} from ctxloom`,
        tallies: [tally('session', written.length, sessions.length)],
      }
    },
  }
}
