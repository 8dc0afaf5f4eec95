import { html } from './dom.ts'
import { momentOf } from './parts.ts'
import { addressOf, NO_FILTERS, type State, state, update, watch } from './state.ts'
import { agents, people, repository, writtenAt } from './store.ts'

function tabLink(tab: string, label: string): HTMLElement {
  const link = html('a', {}, label)
  watch(Object.keys(state), () => {
    link.href = addressOf({ tab })
    link.ariaCurrent = state.tab === tab ? 'page' : null
  })
  return link
}

function themeButton(): HTMLElement {
  const { dataset } = document.documentElement
  const onclick = () => {
    const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
    dataset.theme = isDark ? 'light' : 'dark'
  }
  const label = 'Switch between light and dark'
  return html('button', { class: 'theme', 'aria-label': label, title: label, onclick })
}

export const masthead = (): HTMLElement =>
  html(
    'header',
    {},
    html('h1', {}, html('span', {}, 'Baton'), repository),
    html('nav', {}, tabLink('timeline', 'Timeline'), tabLink('workflows', 'Workflows')),
    html('span', { class: 'written' }, `As of ${momentOf(writtenAt)}`),
    themeButton(),
  )

function bound<Field extends HTMLInputElement | HTMLSelectElement>(key: keyof State, field: Field): Field {
  field.addEventListener('input', () => update({ [key]: field.value }))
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
    choice('person', 'Person', 'Everyone', people),
    choice('agent', 'Agent', 'Any agent', agents),
    day('from', 'From'),
    day('to', 'To'),
    clear,
  )
  return { element, search }
}
