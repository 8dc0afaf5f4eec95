import { groupBy } from '../../util/collections.ts'
import { type Entry, KINDS, type Kind } from '../model.ts'
import { activityChart } from './activity.ts'
import { describe } from './detail.ts'
import { fill, html } from './dom.ts'
import { matchingEntries, readyToSearch } from './filter.ts'
import { entryList } from './list.ts'
import { counted, emptyMemory, emptyNotice, figure, icon, nothingMatches } from './parts.ts'
import { go, NO_FILTERS, scrollMemory, state, update, watch } from './state.ts'
import { entries, entryWithId } from './store.ts'

const chosenKinds = () => state.kinds.split(',').filter(Boolean)

/** With none pressed, every kind is shown. */
function kindButton(kind: Kind) {
  const count = html('span', { class: 'count' })
  const onclick = () => {
    const others = chosenKinds().filter((each) => each !== kind)
    update({ kinds: (chosenKinds().includes(kind) ? others : [...others, kind]).join(',') })
  }
  return {
    kind,
    count,
    element: html('button', { class: kind, onclick }, icon(kind), html('span', {}, `${kind}s`), ' ', count),
  }
}

const key = (name: string) => html('kbd', {}, name)
const nothingSelected = () =>
  emptyNotice(
    'Choose an entry',
    key('↑'),
    key('↓'),
    ' move, ',
    key('Enter'),
    ' opens, ',
    key('/'),
    ' searches, ',
    key('Esc'),
    ' goes back',
  )
const notFound = () =>
  emptyNotice('Entry not found', 'It may have been forgotten, or made after this page was written.')

export function timeline(): HTMLElement {
  const body = html('div')
  const onclick = () => close()
  const detail = html(
    'article',
    { class: 'detail', tabindex: 0, 'aria-label': 'Detail' },
    html('button', { class: 'close', onclick }, 'Close'),
    body,
  )
  const select = ({ id }: Entry) => update({ entry: '', row: id })
  const list = entryList({
    select,
    open(entry, byKey) {
      if (entry.id !== state.entry) go({ entry: entry.id, row: '' })
      if (byKey) detail.focus()
    },
  })
  const chart = activityChart(select)
  const buttons = KINDS.filter((kind) => entries.some((entry) => entry.kind === kind)).map(kindButton)
  const status = html('span', { role: 'status' })
  const notice = html('div')

  function close(): void {
    update({ entry: '', row: state.entry || state.row })
    list.element.focus()
  }

  async function refresh(): Promise<void> {
    const { query } = state
    if (query) {
      status.textContent = 'Searching…'
      await readyToSearch()
      if (query !== state.query) return
    }
    const { found, isPartial } = matchingEntries()
    const kinds = chosenKinds()
    const shown = kinds.length > 0 ? found.filter(({ kind }) => kinds.includes(kind)) : found
    const byKind = groupBy(found, ({ kind }) => kind)
    for (const { kind, count, element } of buttons) {
      count.textContent = figure(byKind.get(kind)?.length ?? 0)
      element.ariaPressed = String(kinds.includes(kind))
    }
    status.textContent = `${counted(shown.length, 'entry', 'entries')}${isPartial ? ' with some of the words' : ''}`
    fill(notice, shown.length === 0 && (entries.length > 0 ? nothingMatches() : emptyMemory()))
    chart.draw(shown)
    list.show(shown)
  }

  /** On a narrow screen an open entry covers the list, and the focus follows whichever of them is seen. */
  function cover(): void {
    const hadFocus = element.contains(document.activeElement)
    detail.classList.toggle('open', state.entry !== '')
    if (hadFocus && getComputedStyle(detail).position === 'fixed') (state.entry ? detail : list.element).focus()
  }

  const restoreScroll = scrollMemory(detail)

  async function showDetail(): Promise<void> {
    const id = state.entry || state.row
    if (state.tab !== 'timeline') return
    const entry = entryWithId(id)
    const content = entry ? await describe(entry) : id ? notFound() : nothingSelected()
    if (id !== (state.entry || state.row)) return
    // Focus moves to the panel first, since it would be lost when the focused link is removed.
    if (body.contains(document.activeElement)) detail.focus()
    fill(body, content)
    if (!restoreScroll()) detail.scrollTop = 0
  }

  const kindBar = html(
    'div',
    { class: 'kinds' },
    buttons.map((button) => button.element),
    status,
  )
  const element = html(
    'div',
    { class: 'timeline' },
    html('div', { class: 'feed' }, chart.element, kindBar, notice, list.element),
    detail,
  )
  detail.addEventListener('keydown', (event) => event.key === 'Escape' && close())
  watch([...Object.keys(NO_FILTERS), 'lanes'], refresh)
  watch(['entry'], cover)
  // A link holds the filters, so it is made again when they change.
  watch(['entry', 'row', 'tab', ...Object.keys(NO_FILTERS)], showDetail)
  // After the layout, which the list needs in order to scroll.
  watch(['entry', 'row', 'tab'], () => queueMicrotask(list.reveal))
  return element
}
