import { type Child, fill, html } from './dom.ts'
import { addressOf, scrollMemory, state, watch } from './state.ts'

/** A list of links beside what the chosen one shows. A narrow screen has room for one of the two. */
export function splitPane(
  tab: string,
  key: 'branch' | 'file',
  chooser: Child,
  describe: (chosen: string) => Child,
  shownAtFirst = '',
): HTMLElement {
  const body = html('div')
  const back = html('a', { class: 'back' }, 'Back to the list')
  const side = html('div', { class: 'chooser' }, chooser)
  const article = html('article', { class: 'chosen', tabindex: 0, 'aria-label': `The chosen ${key}` }, back, body)
  const element = html('div', { class: 'split' }, side, article)
  const [restoreSide, restoreArticle] = [scrollMemory(side), scrollMemory(article)]
  let described: string | undefined
  watch([key, 'tab', 'path'], () => {
    if (state.tab !== tab) return
    const hadFocus = element.contains(document.activeElement)
    element.classList.toggle('has-choice', state[key] !== '')
    back.href = addressOf({ [key]: '' })
    // What is already drawn stays, so that Back finds its lists as they were unfolded.
    if (described !== state[key]) fill(body, describe(state[key]))
    described = state[key]
    const shown = state[key] || shownAtFirst
    for (const link of side.querySelectorAll('a')) link.ariaCurrent = link.dataset.id === shown ? 'true' : null
    restoreSide()
    if (!restoreArticle()) article.scrollTop = 0
    // On a narrow screen, the half that had the focus has just been hidden.
    if (hadFocus && !document.activeElement?.checkVisibility())
      (state[key] ? article : side.querySelector('a'))?.focus()
  })
  return element
}
