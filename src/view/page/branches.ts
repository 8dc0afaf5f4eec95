import type { BranchReview } from '../model.ts'
import { type Child, html } from './dom.ts'
import { dayOf, emptyNotice, lineOf, listOfFirst, section, tag } from './parts.ts'
import { prose } from './prose.ts'
import { splitPane } from './split.ts'
import { addressOfOnly } from './state.ts'
import { front } from './store.ts'

const LINES_SHOWN = 5
const ANY_OTHER = '`baton review BRANCH` shows any branch.'

const linkTo = ({ id, name, time }: BranchReview) =>
  html(
    'a',
    { href: addressOfOnly({ tab: 'branches', branch: id }), 'data-id': id },
    prose(name),
    html('small', {}, dayOf(time)),
  )

function describe(id: string): Child {
  const review = id ? front.reviews.find((each) => each.id === id) : front.reviews[0]
  if (!review) return emptyNotice(id ? 'Branch not found' : 'No branch to review', prose(ANY_OTHER))
  return [
    html('h2', {}, prose(review.name), ' ', tag(review.isMerged ? 'merged' : 'not merged')),
    html('p', { class: 'none' }, review.summary, ' What is not marked as recorded is inferred from conversations.'),
    review.parts.map(({ heading, lines }) => [html('h3', {}, heading), listOfFirst(LINES_SHOWN, lines.map(lineOf))]),
  ]
}

export function branches(): HTMLElement {
  const group = (heading: string, isMerged: boolean) =>
    section(heading, front.reviews.filter((review) => review.isMerged === isMerged).map(linkTo), 'choices')
  const chooser = [
    group('Not merged', false),
    group('Lately merged', true),
    html('p', { class: 'none' }, prose(ANY_OTHER)),
  ]
  return splitPane('branches', 'branch', chooser, describe, front.reviews[0]?.id)
}
