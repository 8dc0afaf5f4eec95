import type { Entry, Kind } from '../model.ts'
import { type Child, html, svg } from './dom.ts'
import { agents, NO_AGENT } from './store.ts'

/** Small pieces that several parts of the page show. */

const COLOURS = 8
const named = agents.filter((agent) => agent !== NO_AGENT)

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

export const tagsOf = ({ tags = [] }: Entry): Child => tags.map(tag)

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', year: 'numeric', timeZone: 'UTC' })

export const dayOf = (time: string | number): string => DAY.format(new Date(time))
export const clockOf = (time: string): string => time.slice(11, 16)
export const momentOf = (time: string): string => `${dayOf(time)}, ${clockOf(time)} UTC`

export const figure = (count: number): string => count.toLocaleString('en')
export const counted = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${figure(count)} ${count === 1 ? noun : nouns}`

export const emptyNotice = (heading: string, ...advice: Child[]): HTMLElement =>
  html('div', { class: 'empty' }, html('strong', {}, heading), html('p', {}, advice))
