import type { Entry } from '../model.ts'
import { fill, html } from './dom.ts'
import { agentLabel, clockOf, dayOf, icon, tagsOf } from './parts.ts'
import { prose } from './prose.ts'
import { scrollMemory, state } from './state.ts'
import { entryWithId, workflowWithId } from './store.ts'

/** The timeline's rows. Only those in view exist, so its cost does not grow with the history. */

const ROW_HEIGHT = 54
const SPARE_ROWS = 6

function rowOf(entry: Entry, opensDay: boolean, isSelected: boolean): HTMLElement {
  const { kind, id, time, author, agent, text, workflow, branch } = entry
  const place = branch && !entry.standing?.label.includes(branch) && branch
  const context = kind === 'commit' ? id.slice(0, 8) : (workflowWithId(workflow)?.description ?? place)
  return html(
    'div',
    { class: `row ${kind}${opensDay ? ' opens-day' : ''}`, role: 'option', 'aria-selected': isSelected },
    html('time', { datetime: time }, html('b', {}, dayOf(time)), clockOf(time)),
    icon(kind),
    html('span', { class: 'text' }, prose(text, state.query)),
    html(
      'span',
      { class: 'meta' },
      html('span', {}, kind),
      html('span', {}, author),
      agent && agentLabel(agent),
      tagsOf(entry),
      context && html('span', {}, prose(context)),
    ),
  )
}

interface Actions {
  select(entry: Entry): void
  open(entry: Entry, byKey: boolean): void
}

export function entryList({ select, open }: Actions) {
  const rows = html('div', { class: 'rows' })
  const element = html('div', { class: 'list', role: 'listbox', tabindex: 0, 'aria-label': 'History' }, rows)
  let shown: readonly Entry[] = []
  let selected = -1
  const restoreScroll = scrollMemory(element)

  function draw(): void {
    const top = Math.floor(element.scrollTop / ROW_HEIGHT)
    const first = Math.max(0, top - SPARE_ROWS)
    const inView = shown.slice(first, top + Math.ceil(element.clientHeight / ROW_HEIGHT) + SPARE_ROWS)
    const drawn = inView.map((entry, offset) => {
      const at = first + offset
      const row = rowOf(
        entry,
        at === top || entry.time.slice(0, 10) !== shown[at - 1]?.time.slice(0, 10),
        at === selected,
      )
      Object.assign(row, {
        id: `row-${at}`,
        ariaPosInSet: at + 1,
        ariaSetSize: shown.length,
        onclick: () => open(entry, false),
      })
      Object.assign(row.style, { top: `${at * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` })
      return row
    })
    fill(rows, drawn)
    if (inView[selected - first]) element.setAttribute('aria-activedescendant', `row-${selected}`)
    else element.removeAttribute('aria-activedescendant')
  }

  /** Brings the selected entry into view, unless Back has a place to return to. */
  function reveal(): void {
    const entry = entryWithId(state.entry || state.row)
    selected = entry ? shown.indexOf(entry) : -1
    const top = selected * ROW_HEIGHT
    const nearest = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight))
    if (!restoreScroll() && selected >= 0) element.scrollTop = nearest
    draw()
  }

  function show(entries: readonly Entry[]): void {
    shown = entries
    rows.style.height = `${shown.length * ROW_HEIGHT}px`
    element.scrollTop = 0
    reveal()
  }

  element.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const page = Math.floor(element.clientHeight / ROW_HEIGHT)
    const steps = {
      ArrowDown: 1,
      j: 1,
      ArrowUp: -1,
      k: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
      Enter: 0,
    }
    const step = new Map(Object.entries(steps)).get(event.key)
    const entry = step === undefined ? undefined : shown[Math.max(0, Math.min(shown.length - 1, selected + step))]
    if (!entry) return
    event.preventDefault()
    if (step === 0) open(entry, true)
    else select(entry)
  })
  element.addEventListener('scroll', draw)
  new ResizeObserver(draw).observe(element)
  return { element, show, reveal }
}
