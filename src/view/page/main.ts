import { html } from './dom.ts'
import { filterBar, masthead } from './header.ts'
import { state, watch } from './state.ts'
import { repository } from './store.ts'
import { timeline } from './timeline.ts'
import { workflowCards } from './workflows.ts'

const filters = filterBar()
const history = timeline()
const cards = workflowCards()

document.title = `${repository} · Baton`
document.body.prepend(masthead(), filters.element, html('main', {}, history.element, cards))

watch(['tab'], () => {
  history.element.hidden = state.tab === 'workflows'
  cards.hidden = state.tab !== 'workflows'
  if (!document.activeElement?.checkVisibility() || document.activeElement === document.body) focusResults()
})

function focusResults(): void {
  ;(cards.hidden ? history.list : cards.querySelector('summary'))?.focus()
}

addEventListener('keydown', (event) => {
  const isInSearch = event.target === filters.search
  if (isInSearch ? event.key !== 'Enter' && event.key !== 'ArrowDown' : event.key !== '/') return
  if (event.isComposing || (!isInSearch && event.target instanceof HTMLInputElement)) return
  event.preventDefault()
  if (isInSearch) focusResults()
  else filters.search.select()
})
