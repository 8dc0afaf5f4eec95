import { groupBy } from '../../util/collections.ts'
import { type Entry, KINDS, type Kind } from '../model.ts'
import { activityChart } from './activity.ts'
import { describe } from './detail.ts'
import { fill, html } from './dom.ts'
import { matchingEntries, unpackForSearch } from './filter.ts'
import { entryList } from './list.ts'
import { counted, emptyNotice, figure, icon } from './parts.ts'
import { addressOf, NO_FILTERS, state, update, watch } from './state.ts'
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
const nothingShown = () =>
  entries.length > 0
    ? emptyNotice('Nothing matches', 'Try fewer words, or clear the filters.')
    : emptyNotice(
        'The memory is empty',
        'Run ',
        html('code', {}, 'baton init'),
        ', then work with your agent as usual.',
      )

export function timeline(): { element: HTMLElement; list: HTMLElement } {
  const body = html('div')
  const onclick = () => close()
  const detail = html(
    'article',
    { class: 'detail', tabindex: 0, 'aria-label': 'Detail' },
    html('button', { class: 'close', onclick }, 'Close'),
    body,
  )
  const select = ({ id }: Entry) => update({ entry: id })
  const list = entryList({
    select,
    open(entry, byKey) {
      if (entry.id !== state.entry) location.hash = addressOf({ entry: entry.id })
      // On a narrow screen the detail covers the list, so it shows only once an entry is opened.
      detail.classList.add('open')
      if (byKey || getComputedStyle(detail).position === 'fixed') detail.focus()
    },
  })
  const chart = activityChart(select)
  const buttons = KINDS.filter((kind) => entries.some((entry) => entry.kind === kind)).map(kindButton)
  const status = html('span', { role: 'status' })
  const notice = html('div')

  function close(): void {
    detail.classList.remove('open')
    list.element.focus()
  }

  let isAllSearched = false

  function refresh(): void {
    const matching = matchingEntries()
    const kinds = chosenKinds()
    const shown = kinds.length > 0 ? matching.filter(({ kind }) => kinds.includes(kind)) : matching
    const byKind = groupBy(matching, ({ kind }) => kind)
    for (const { kind, count, element } of buttons) {
      count.textContent = figure(byKind.get(kind)?.length ?? 0)
      element.ariaPressed = String(kinds.includes(kind))
    }
    const isSearching = state.query !== '' && !isAllSearched
    status.textContent = `${counted(shown.length, 'entry', 'entries')}${isSearching ? ' so far…' : ''}`
    fill(notice, shown.length === 0 && !isSearching && nothingShown())
    chart.draw(shown)
    list.show(shown)
    if (isSearching) void searchSessions()
  }

  async function searchSessions(): Promise<void> {
    await unpackForSearch()
    if (isAllSearched) return
    isAllSearched = true
    refresh()
  }

  async function showDetail(): Promise<void> {
    const entry = entryWithId(state.entry)
    const content = entry ? await describe(entry) : nothingSelected()
    if (entry !== entryWithId(state.entry)) return
    // Focus moves to the panel first, since it would be lost when the focused link is removed.
    if (body.contains(document.activeElement)) detail.focus()
    fill(body, content)
    detail.scrollTop = 0
    if (!entry) detail.classList.remove('open')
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
  detail.classList.toggle('open', state.entry !== '')
  watch([...Object.keys(NO_FILTERS), 'lanes'], refresh)
  watch(['entry', 'query'], showDetail)
  // After the layout, which the list needs in order to scroll.
  watch(['entry', 'tab'], () => queueMicrotask(list.reveal))
  return { element, list: list.element }
}
