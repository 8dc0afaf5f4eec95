import { type Entry, type Kind, type Line, NO_AGENT } from '../model.ts'
import { type Child, html, svg } from './dom.ts'
import { prose } from './prose.ts'
import { addressOf, addressOfOnly, state } from './state.ts'
import { front } from './store.ts'

/** Small pieces that several parts of the page show. */

const COLOURS = 8
const named = front.agents.filter((agent) => agent !== NO_AGENT)

export const colourOf = (agent = NO_AGENT): string =>
  agent === NO_AGENT ? 'colour-none' : `colour-${named.indexOf(agent) % COLOURS}`

export const agentLabel = (agent: string): HTMLElement => html('span', { class: `agent ${colourOf(agent)}` }, agent)

const ICONS: Record<Kind, string> = {
  session: 'M2.5 3h11v8h-6l-3 2.5V11h-2z',
  decision: 'M8 1.8 14.2 8 8 14.2 1.8 8z',
  commit: 'M1 8h4m6 0h4M5 8a3 3 0 1 0 6 0 3 3 0 0 0-6 0',
  stage: 'M3.5 14.5v-12h9l-2 3 2 3h-9',
  handover: 'M2 5h11l-3-3m4 9H3l3 3',
  note: 'M3 4h10M3 8h10M3 12h6',
}

export const icon = (kind: Kind): SVGElement =>
  svg('svg', { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': true }, svg('path', { d: ICONS[kind] }))

export const tag = (text: string): HTMLElement => html('span', { class: 'tag', 'data-tag': text }, text)

export const tagsOf = ({ tags = [], standing }: Entry): Child => [
  tags.map(tag),
  standing?.label &&
    html('span', { class: `tag${standing.holds ? '' : ' has-ended'}`, title: standing.meaning }, standing.label),
]

/** Within the timeline a link keeps the filters, so that Back finds the same list. */
const addressOfEntry = (entry: string) =>
  state.tab === 'timeline' ? addressOf({ entry, row: '' }) : addressOfOnly({ entry })

export function entryLink(entry: Entry, search = ''): Child {
  const look = `${state.tab === 'timeline' ? '' : 'quiet'} ${entry.standing?.holds === false ? 'ended' : ''}`
  return [html('a', { class: look, href: addressOfEntry(entry.id) }, prose(entry.text, search)), ' ', tagsOf(entry)]
}

export const lineOf = ({ text, note, source }: Line): Child => [
  source ? html('a', { class: 'quiet', href: addressOfOnly({ entry: source }) }, prose(text)) : prose(text),
  note && html('small', {}, prose(note)),
]

const listOf = (items: readonly Child[], kind: string) =>
  html(
    'ul',
    { class: kind },
    items.map((item) => html('li', {}, item)),
  )

/** Nothing, if there are no items. */
export const section = (heading: string, items: readonly Child[], kind = 'items'): Child =>
  items.length > 0 && [html('h3', {}, heading), listOf(items, kind)]

/** A list whose later items are folded away. */
export function listOfFirst(shown: number, items: readonly Child[], kind = 'items'): Child {
  const rest = items.slice(shown)
  const folded =
    rest.length > 0 &&
    html('details', { class: 'rest' }, html('summary', {}, `${rest.length} more`), listOf(rest, kind))
  return items.length > 0 && [listOf(items.slice(0, shown), kind), folded]
}

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', year: 'numeric', timeZone: 'UTC' })

export const dayOf = (time: string | number): string => DAY.format(new Date(time))
export const clockOf = (time: string): string => time.slice(11, 16)
export const momentOf = (time: string): string => `${dayOf(time)}, ${clockOf(time)} UTC`

export const figure = (count: number): string => count.toLocaleString('en')
export const counted = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${figure(count)} ${count === 1 ? noun : nouns}`

export const emptyNotice = (heading: string, ...advice: Child[]): HTMLElement =>
  html('div', { class: 'empty' }, html('strong', {}, heading), html('p', {}, advice))

export const emptyMemory = (): HTMLElement =>
  emptyNotice('The memory is empty', prose('Run `baton init`, then work with your agent as usual.'))

export const nothingMatches = (): HTMLElement =>
  emptyNotice('Nothing matches', 'Try other words, or clear the filters.')
