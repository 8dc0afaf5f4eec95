import { groupBy } from '../../util/collections.ts'
import { DAY_MS } from '../../util/time.ts'
import { type Entry, NO_AGENT } from '../model.ts'
import { fill, html, svg } from './dom.ts'
import { agentLabel, colourOf, dayOf, figure, momentOf } from './parts.ts'
import { state, update } from './state.ts'
import { front } from './store.ts'

/** The chart above the list: a lane for each person or agent, with bars in each agent's colour. */

const BARS = 96
const MAX_LANES = 8

interface Span {
  start: number
  length: number
}

const agentOf = ({ agent }: Entry) => agent ?? NO_AGENT
const barOf = ({ time }: Entry, { start, length }: Span) =>
  Math.min(BARS - 1, Math.floor(((Date.parse(time) - start) / length) * BARS))

/** Each bar is a stack, with one piece for each agent. */
function drawing(bars: Map<number, Entry[]>, tallest: number): SVGElement {
  const paths = new Map<string, string>()
  for (const [x, own] of bars) {
    // The square root keeps a quiet day visible beside a busy one.
    const height = Math.max(0.15, Math.sqrt(own.length / tallest))
    let y = 1
    for (const [agent, { length }] of [...groupBy(own, agentOf)].sort(([a], [b]) => a.localeCompare(b))) {
      const piece = (height * length) / own.length
      paths.set(agent, `${paths.get(agent) ?? ''}M${x + 0.1} ${y}h.8v${-piece}h-.8z`)
      y -= piece
    }
  }
  const shapes = [...paths].map(([agent, d]) => svg('path', { d, class: colourOf(agent) }))
  return svg('svg', { viewBox: `0 0 ${BARS} 1`, preserveAspectRatio: 'none', 'aria-hidden': true }, shapes)
}

function lanesOf(shown: readonly Entry[], key: 'person' | 'agent') {
  const groups = [...groupBy(shown, key === 'agent' ? agentOf : ({ author }) => author)]
  const lanes = groups.map(([name, own]) => ({ name, own, isOne: true })).sort((a, b) => b.own.length - a.own.length)
  if (lanes.length <= MAX_LANES) return lanes
  const rest = lanes.splice(MAX_LANES - 1)
  return [...lanes, { name: `${rest.length} others`, own: rest.flatMap(({ own }) => own), isOne: false }]
}

/** A click in a lane goes to its entry that is nearest in time. */
export function activityChart(goTo: (entry: Entry) => void): {
  element: HTMLElement
  draw(shown: readonly Entry[]): void
} {
  const lanesElement = html('div', { class: 'lanes' })
  const legend = html('span', { class: 'legend' })
  const axis = html('div', { class: 'axis' })
  const switches = ['person', 'agent'].map((lanes) =>
    html('button', { value: lanes, onclick: () => update({ lanes }) }, `By ${lanes}`),
  )
  const head = html('div', { class: 'activity-head' }, html('span', { class: 'switch' }, switches), legend)
  const element = html('section', { class: 'activity', 'aria-label': 'Activity' }, head, lanesElement, axis)

  function draw(shown: readonly Entry[]): void {
    const [newest, oldest] = [shown[0], shown.at(-1)]
    element.hidden = !newest
    if (!newest || !oldest) return
    const key = state.lanes === 'agent' ? 'agent' : 'person'
    const start = Date.parse(oldest.time)
    const span = { start, length: Math.max(1, Date.parse(newest.time) - start) }
    const lanes = lanesOf(shown, key).map((lane) => ({
      ...lane,
      bars: groupBy(lane.own, (entry) => barOf(entry, span)),
    }))
    const tallest = Math.max(...lanes.flatMap(({ bars }) => [...bars.values()].map(({ length }) => length)))
    const rows = lanes.map(({ name, own, isOne, bars }) => {
      const chart = drawing(bars, tallest)
      chart.addEventListener('click', ({ clientX }) => {
        const { left, width } = chart.getBoundingClientRect()
        const gap = ({ time }: Entry) => Math.abs(Date.parse(time) - start - ((clientX - left) / width) * span.length)
        goTo(own.reduce((best, entry) => (gap(entry) < gap(best) ? entry : best)))
      })
      // The Person and Agent filters do the same from the keyboard.
      const onclick = () => update({ [key]: state[key] === name ? '' : name })
      const label = isOne ? html('button', { tabindex: -1, title: name, onclick }, name) : html('span', {}, name)
      return html('div', { class: 'lane' }, label, chart, html('span', {}, figure(own.length)))
    })
    fill(lanesElement, rows)
    const present = new Set(shown.map(agentOf))
    fill(legend, front.agents.filter((agent) => present.has(agent)).map(agentLabel))
    const label = (time: number) => (span.length > 3 * DAY_MS ? dayOf(time) : momentOf(new Date(time).toISOString()))
    fill(
      axis,
      [0, 0.5, 1].map((share) => html('span', {}, label(start + share * span.length))),
    )
    for (const button of switches) button.ariaPressed = String(button.value === key)
  }
  return { element, draw }
}
