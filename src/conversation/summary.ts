/** A distilled session: what the distillers write and the memory stores. */

export const SECTIONS = ['Goal', 'Next steps', 'Instructions', 'Decisions', 'Dead ends', 'Progress', 'Context'] as const
export type Section = (typeof SECTIONS)[number]

export const SUMMARY_BUDGET = 9000
export const MAX_TITLE = 72
/** The name of the distiller that uses no model. */
export const OFFLINE = 'offline'

/** Whether the items of a turn are that distiller's. A model may have read only the earlier turns. */
export const isOfflineAt = (
  { distiller, modelRead }: { distiller: string; modelRead?: { turn: number } },
  turn: number,
): boolean => distiller === OFFLINE || (modelRead !== undefined && turn > modelRead.turn)

export interface Item {
  section: Section
  /** One line. */
  text: string
  turn: number
  speaker: 'user' | 'agent'
  /** 1 is the last to be dropped. */
  rank: number
  /** The part of a decision's text that gives its reason. The text keeps it, so that the item can be read alone. */
  why?: string
  /** A decision that is too doubtful for the log and the notes. It stays in the summary and in search. */
  tentative?: true
  /** The sentences that it came from. Storing adds these three fields, and `itemId` makes the id of them. */
  places?: string[]
  /** The id that it was first stored with, where its first place would give another. */
  keptId?: string
  /** Other ids that still name it, such as those of items that it replaced. */
  formerIds?: string[]
}

/** The decisions that go into the log, the links and the notes. */
export const isConfidentDecision = ({ section, tentative }: Item): boolean => section === 'Decisions' && !tentative

/** The item with its text changed, as by redaction. A reason that is no longer part of the text goes. */
export function withText({ why, ...item }: Item, text: string): Item {
  return why && text.includes(why) ? { ...item, text, why } : { ...item, text }
}

export interface Summary {
  title: string
  /** In reading order within each section. */
  items: Item[]
}

const heading = (section: Section) => `## ${section}\n`
const bullet = (item: Item) => `- ${item.text}\n`

/** The best-ranked whole items whose rendering fits the budget, in their original order. */
export function fitItems(items: readonly Item[], budget: number): Item[] {
  const kept = new Set<Item>()
  const opened = new Set<Section>()
  let left = budget
  for (const item of items.toSorted((a, b) => a.rank - b.rank)) {
    const opening = opened.has(item.section) ? 0 : heading(item.section).length + (opened.size > 0 ? 1 : 0)
    const cost = opening + bullet(item).length
    if (cost > left) continue
    left -= cost
    kept.add(item)
    opened.add(item.section)
  }
  return items.filter((item) => kept.has(item))
}

/** Markdown, with empty sections left out. */
export const renderItems = (items: readonly Item[]): string =>
  SECTIONS.map((section) => ({ section, own: items.filter((item) => item.section === section) }))
    .filter(({ own }) => own.length > 0)
    .map(({ section, own }) => heading(section) + own.map(bullet).join(''))
    .join('\n')

export const textsOf = (items: readonly Item[], section: Section): string[] =>
  items.filter((item) => item.section === section).map((item) => item.text)
