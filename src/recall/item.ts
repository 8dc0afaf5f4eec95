import type { Outcome } from '../knowledge/amend.ts'
import type { Located } from '../knowledge/find-item.ts'
import { evidenceAt } from '../knowledge/history.ts'
import { type Inspected, inspect } from '../knowledge/inspect.ts'
import { sectionOf } from '../knowledge/items.ts'
import { describeStanding, labelled, shortId, whoDid } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { dayOf } from '../memory/paths.ts'
import { quotedRecords } from '../memory/quote.ts'
import { withReason } from '../memory/recorded.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { presented } from '../review/present.ts'

/** One item, for `show ID` and for the commands that change one. */

function itemJson(memory: Snapshot, { item, now, changes, line }: Inspected) {
  const textOfLine = (id?: string) => line?.versions.find((version) => version.id === id)?.data.text
  return {
    kind: 'item' as const,
    ...presented(now, evidenceAt(memory, { mayLag: false }).links),
    tentative: now.tentative ?? false,
    /** The words in which it was first stored. */
    original: String(line?.versions[0]?.data.text ?? withReason(item)),
    changes: changes.map(({ id, type, time, author, agent, session, data }) => ({
      ...{ id, change: type.replace('item.', ''), time, author, agent: agent ?? null, session: session ?? null },
      text: data.text ?? (type.endsWith('corrected') ? String(textOfLine(data.successor) ?? '') || null : null),
      why: data.why ?? null,
    })),
  }
}

const FILES_SHOWN = 8
const few = (names: readonly string[]) =>
  names.slice(0, FILES_SHOWN).join(', ') + (names.length > FILES_SHOWN ? ` and ${names.length - FILES_SHOWN} more` : '')

function describeItem(item: ReturnType<typeof itemJson>): string {
  const { id, section, label, session, branch, commits, files, changes, original } = item
  const kind = [section, item.inferred && 'inferred', item.tentative && 'too doubtful for the log']
  const rows = {
    Standing: label || 'holds',
    From: [`${whoDid(item)}, ${dayOf(item.time)}`, session && `session ${session}`, branch && `on ${branch}`]
      .filter(Boolean)
      .join(', '),
    Supersedes: item.supersedes && shortId(item.supersedes),
    'Repeat of': item.repeatOf && shortId(item.repeatOf),
    'Also said': few(item.repeats.map(shortId)),
    Commits: few(commits.map(shortId)),
    Files: few(files),
    'It said': original !== withReason(item) && original,
  }
  const history = changes.map((change) => {
    const said = [change.text, change.why && (change.text ? `Why: ${change.why}` : change.why)]
      .filter(Boolean)
      .join(' ')
    return `${dayOf(change.time)}  ${change.change} by ${whoDid(change)}${said && `: ${said}`}`
  })
  const lines = Object.entries(rows).flatMap(([name, value]) => (value ? `${name.padEnd(12)}${value}` : []))
  return quotedRecords(
    [`${id} (${kind.filter(Boolean).join(', ')})`, withReason(item), '', ...lines, ...history].join('\n'),
  )
}

export async function showItem(clone: Clone, memory: Snapshot, located: Located) {
  const json = itemJson(memory, await inspect(clone, memory, located))
  return { json, text: describeItem(json) }
}

/** What `correct`, `retire` and `confirm` print: a line of Baton's own, and then the item as it now stands. */
export async function reportOutcome(clone: Clone, verb: 'corrected' | 'retired' | 'confirmed', outcome: Outcome) {
  const { now, isChanged } = outcome
  const [rival] = now.conflictsWith ?? []
  const name = `${shortId(now.id)} (${sectionOf(now)})`
  return {
    json: { ...itemJson(await readMemory(clone), outcome), changed: isChanged },
    summary: isChanged
      ? `${name} is ${verb}.`
      : `${name} ${verb === 'retired' ? 'was already retired' : 'already says that'}.`,
    item: labelled(describeStanding(now, now.branch), withReason(now)),
    advice: rival && `To end the conflict, retire ${shortId(rival)} or, if both hold, confirm both.`,
  }
}
