import { groupBy } from '../../util/collections.ts'
import type { Workflow } from '../model.ts'
import { type Child, fill, html } from './dom.ts'
import { matchingWorkflows, readyToSearch } from './filter.ts'
import { counted, emptyNotice, momentOf, nothingMatches, section, tag } from './parts.ts'
import { prose } from './prose.ts'
import { inWords, stageMark, stageTrack, standingOf } from './stage-track.ts'
import { NO_FILTERS, state, update, watch } from './state.ts'
import { workflows, workflowWithId } from './store.ts'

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
  workflow.warnings.map((warning) => html('p', { class: 'warning' }, prose(warning))),
  phasesOf(workflow),
  section(
    'Gates and checks',
    workflow.evidence.map((text) => prose(text)),
  ),
  html('h3', {}, 'History, newest first'),
  inPortions(html('ol', { class: 'history' }), workflow.history.toReversed(), ({ type, time, text }) =>
    html(
      'li',
      { 'data-type': type },
      html('time', { datetime: time }, momentOf(time)),
      html('span', {}, prose(text, state.query)),
    ),
  ),
]

function card(workflow: Workflow, isOpen: boolean, onToggle: (opened: string) => void): HTMLElement {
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
      html('h2', {}, prose(description, state.query)),
      tag(status),
      html('code', {}, id),
    ),
    html('span', { class: 'figures' }, figures.filter(Boolean).join(' · ')),
    stageTrack(workflow),
  )
  const body = html('div', { class: 'body' })
  const element = html('details', { class: 'workflow', name: 'workflow', open: isOpen || undefined }, summary, body)
  const fillBody = () => body.hasChildNodes() || fill(body, bodyOf(workflow))
  if (isOpen) fillBody()
  summary.addEventListener('click', () => {
    fillBody()
    onToggle(element.open ? '' : id)
  })
  return element
}

export function workflowCards(): HTMLElement {
  const element = html('div', { class: 'workflows' })
  let opened = state.workflow
  function onToggle(id: string): void {
    opened = id
    update({ workflow: id })
  }

  async function draw(): Promise<void> {
    if (state.tab !== 'workflows') return
    if (state.query) await readyToSearch()
    opened = state.workflow
    const { found, isPartial } = matchingWorkflows()
    // The one that a link led to comes first.
    const shown = found.sort((a, b) => Number(b.id === opened) - Number(a.id === opened))
    const none =
      workflows.length > 0
        ? nothingMatches()
        : emptyNotice('No workflows yet', prose('Begin one with `baton flow start`.'))
    fill(
      element,
      opened && !workflowWithId(opened) && html('p', { class: 'none' }, `Workflow not found: ${opened}`),
      isPartial && html('p', { class: 'none' }, 'These have only some of the words.'),
      shown.length > 0 ? inPortions(html('div'), shown, (each) => card(each, each === shown[0], onToggle)) : none,
    )
  }
  watch([...Object.keys(NO_FILTERS), 'tab'], draw)
  // A card that was opened by a click is already on the screen.
  watch(['workflow'], () => opened === state.workflow || draw())
  return element
}
