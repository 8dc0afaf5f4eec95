import { groupBy } from '../../util/collections.ts'
import type { Workflow } from '../model.ts'
import { type Child, fill, html, marked } from './dom.ts'
import { matchingWorkflows, searchedWords } from './filter.ts'
import { counted, emptyNotice, momentOf, tag } from './parts.ts'
import { inWords, stageMark, stageTrack, standingOf } from './stage-track.ts'
import { NO_FILTERS, state, watch } from './state.ts'
import { workflows } from './store.ts'

const AT_A_TIME = 50

/** Shows some of the items, and a button for more. */
function inPortions<Item>(container: HTMLElement, items: readonly Item[], draw: (item: Item) => HTMLElement): Child {
  const more = html('button', { class: 'more', onclick: () => add() })
  function add(): void {
    container.append(...items.slice(container.childElementCount, container.childElementCount + AT_A_TIME).map(draw))
    more.hidden = container.childElementCount === items.length
    more.textContent = `Show more (${items.length - container.childElementCount} left)`
  }
  add()
  return [container, more]
}

function phasesOf({ stages }: Workflow): HTMLElement {
  const phases = [...groupBy(stages, ({ phase }) => phase)].map(([phase, own]) => {
    const rows = own.map((stage) => {
      const standing = standingOf(stage)
      const isRemarkable = standing !== 'completed' && standing !== 'pending'
      const label = isRemarkable ? tag(inWords(standing)) : html('span', { class: 'unseen' }, standing)
      return html(
        'li',
        { class: standing },
        stageMark(stage),
        html('span', {}, html('small', {}, stage.number), ` ${stage.slug} `, label),
      )
    })
    return html('section', {}, html('h3', {}, phase), html('ol', {}, rows))
  })
  return html('div', { class: 'phases' }, phases)
}

const bodyOf = (workflow: Workflow): Child => [
  workflow.warnings.map((warning) => html('p', { class: 'warning' }, warning)),
  phasesOf(workflow),
  html('h3', {}, 'History, newest first'),
  inPortions(html('ol', { class: 'history' }), workflow.history.toReversed(), ({ type, time, text }) =>
    html(
      'li',
      { 'data-type': type },
      html('time', { datetime: time }, momentOf(time)),
      html('span', {}, marked(text, searchedWords())),
    ),
  ),
]

function card(workflow: Workflow, isOpen: boolean): HTMLElement {
  const { id, description, scope, status, current, stages, jumps } = workflow
  const count = (standing: string) => stages.filter((stage) => standingOf(stage) === standing).length
  const figures = [
    status === 'running' && `at ${current}`,
    `scope ${scope}`,
    `${count('completed')} of ${counted(stages.length, 'stage')} completed`,
    ...['skipped', 'stale'].map((standing) => count(standing) > 0 && `${count(standing)} ${standing}`),
    jumps.length > 0 && counted(jumps.length, 'jump'),
  ]
  const summary = html(
    'summary',
    {},
    html(
      'span',
      { class: 'title' },
      html('h2', {}, marked(description, searchedWords())),
      tag(status),
      html('code', {}, id),
    ),
    html('span', { class: 'figures' }, figures.filter(Boolean).join(' · ')),
    stageTrack(workflow),
  )
  const body = html('div', { class: 'body' })
  const ontoggle = () => body.hasChildNodes() || fill(body, bodyOf(workflow))
  return html('details', { class: 'workflow', open: isOpen || undefined, ontoggle }, summary, body)
}

export function workflowCards(): HTMLElement {
  const element = html('div', { class: 'workflows' })
  watch([...Object.keys(NO_FILTERS), 'tab', 'workflow'], () => {
    if (state.tab !== 'workflows') return
    // The one that a link led to comes first.
    const shown = matchingWorkflows().sort((a, b) => Number(b.id === state.workflow) - Number(a.id === state.workflow))
    const none =
      workflows.length > 0
        ? emptyNotice('Nothing matches', 'Try fewer words, or clear the filters.')
        : emptyNotice('No workflows yet', 'Begin one with ', html('code', {}, 'baton flow start'), '.')
    fill(element, shown.length > 0 ? inPortions(html('div'), shown, (each) => card(each, each === shown[0])) : none)
  })
  return element
}
