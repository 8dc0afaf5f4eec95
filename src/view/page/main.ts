import { branches } from './branches.ts'
import { html } from './dom.ts'
import { files } from './files.ts'
import { readyToSearch } from './filter.ts'
import { filterBar, masthead } from './header.ts'
import { overview } from './overview.ts'
import { emptyNotice } from './parts.ts'
import { scrollMemory, state, watch } from './state.ts'
import { front, loadHistory } from './store.ts'
import { timeline } from './timeline.ts'
import { workflowCards } from './workflows.ts'

/** A tab's pane is made when it is first shown. */
const TABS = new Map([
  ['overview', { label: 'Overview', make: overview, needsHistory: false }],
  ['timeline', { label: 'Timeline', make: timeline, needsHistory: true }],
  ['branches', { label: 'Branches', make: branches, needsHistory: false }],
  ['files', { label: 'Files', make: files, needsHistory: true }],
  ['workflows', { label: 'Workflows', make: workflowCards, needsHistory: true }],
])

const filters = filterBar()
const main = html('main')
const panes = new Map<string, { element: HTMLElement; restoreScroll(): void }>()

document.title = `${front.repository} · Baton`
document.body.prepend(masthead([...TABS].map(([tab, { label }]) => [tab, label])), filters.element, main)

function focusPane(): void {
  const pane = panes.get(state.tab)?.element
  const stops = [...(pane?.querySelectorAll<HTMLElement>('[tabindex="0"], summary, .choices a') ?? [])]
  ;(pane?.tabIndex === 0 ? pane : stops.find((stop) => stop.checkVisibility({ visibilityProperty: true })))?.focus()
}

async function showTab(): Promise<void> {
  const { tab } = state
  for (const [name, { element }] of panes) element.hidden = name !== tab
  if (!panes.has(tab) && TABS.get(tab)?.needsHistory) await loadHistory()
  if (tab !== state.tab) return
  if (!panes.has(tab)) {
    const element = TABS.get(tab)?.make() ?? emptyNotice('Tab not found', 'Choose one above.')
    panes.set(tab, { element, restoreScroll: scrollMemory(element) })
    main.append(element)
  }
  panes.get(tab)?.restoreScroll()
  if (!document.activeElement?.checkVisibility() || document.activeElement === document.body) focusPane()
}

watch(['tab'], showTab)
filters.search.addEventListener('focus', readyToSearch)

addEventListener('keydown', (event) => {
  const isInSearch = event.target === filters.search
  if (isInSearch ? event.key !== 'Enter' && event.key !== 'ArrowDown' : event.key !== '/') return
  if (event.isComposing || (!isInSearch && event.target instanceof HTMLInputElement)) return
  event.preventDefault()
  if (isInSearch) focusPane()
  else filters.search.select()
})
