import { html } from './dom.ts'
import { momentOf } from './parts.ts'
import { addressOf, go, NO_FILTERS, type State, state, update, watch } from './state.ts'
import { front } from './store.ts'

function tabLink(tab: string, label: string): HTMLElement {
  const link = html('a', {}, label)
  watch(Object.keys(state), () => {
    link.href = addressOf({ tab })
    link.ariaCurrent = state.tab === tab ? 'page' : null
  })
  return link
}

const THEME_KEY = 'baton-theme'

/** A browser may deny a local file its storage. The theme then lasts until the page is closed. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage)
  } catch {}
}

function themeButton(): HTMLElement {
  const { dataset } = document.documentElement
  withStorage((storage) => {
    const kept = storage.getItem(THEME_KEY)
    if (kept) dataset.theme = kept
  })
  const onclick = () => {
    const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
    const theme = isDark ? 'light' : 'dark'
    dataset.theme = theme
    withStorage((storage) => storage.setItem(THEME_KEY, theme))
  }
  const label = 'Switch between light and dark'
  return html('button', { class: 'theme', 'aria-label': label, title: label, onclick })
}

export const masthead = (tabs: readonly [tab: string, label: string][]): HTMLElement =>
  html(
    'header',
    {},
    html('h1', {}, html('span', {}, 'Baton'), front.repository),
    html(
      'nav',
      {},
      tabs.map(([tab, label]) => tabLink(tab, label)),
    ),
    html('span', { class: 'written' }, `As of ${momentOf(front.writtenAt)}`),
    themeButton(),
  )

const FILTERED_TABS = ['timeline', 'workflows']

export function bound<Field extends HTMLInputElement | HTMLSelectElement>(key: keyof State, field: Field): Field {
  field.addEventListener('input', () => {
    // A search begun on another tab shows its results in the timeline.
    if (key === 'query' && !FILTERED_TABS.includes(state.tab)) go({ tab: 'timeline', query: field.value, entry: '' })
    else update({ [key]: field.value })
  })
  watch([key], () => {
    if (field.value !== state[key]) field.value = state[key]
  })
  return field
}

function choice(key: keyof State, label: string, any: string, values: readonly string[]): HTMLElement {
  const options = values.toSorted((a, b) => a.localeCompare(b)).map((value) => html('option', { value }, value))
  return bound(key, html('select', { 'aria-label': label }, html('option', { value: '' }, any), options))
}

export function filterBar(): { element: HTMLElement; search: HTMLInputElement } {
  const search = bound(
    'query',
    html('input', { type: 'search', 'aria-label': 'Search', placeholder: 'Search (press /)' }),
  )
  const day = (key: keyof State, label: string) => html('label', {}, label, bound(key, html('input', { type: 'date' })))
  const onclick = () => {
    update(NO_FILTERS)
    search.focus()
  }
  const clear = html('button', { class: 'clear', onclick }, 'Clear')
  watch(Object.keys(NO_FILTERS), () => {
    clear.disabled = !Object.entries(state).some(([key, value]) => key in NO_FILTERS && value)
  })
  const element = html(
    'div',
    { class: 'filters', role: 'search' },
    search,
    choice('person', 'Person', 'Everyone', front.people),
    choice('agent', 'Agent', 'Any agent', front.agents),
    day('from', 'From'),
    day('to', 'To'),
    clear,
  )
  watch(['tab'], () => element.classList.toggle('search-only', !FILTERED_TABS.includes(state.tab)))
  return { element, search }
}
