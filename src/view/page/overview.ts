import { isTrunkName } from '../../util/trunks.ts'
import type { Entry, OpenWork } from '../model.ts'
import { type Child, html } from './dom.ts'
import { counted, dayOf, emptyMemory, entryLink, lineOf, listOfFirst, tag } from './parts.ts'
import { prose } from './prose.ts'
import { addressOfOnly, type State } from './state.ts'
import { front } from './store.ts'

/** The first screen: what holds now, and what is open. */

/** On a narrow screen the cards stand one above the other, and the open work must still be near the top. */
const isNarrow = matchMedia('(width < 900px)').matches
const RULES_SHOWN = isNarrow ? 2 : 6
const DECISIONS_SHOWN = isNarrow ? 2 : 6
const BRANCHES_SHOWN = 5
const SUGGESTIONS_SHOWN = 3
const STEPS_SHOWN = 2

const byline = ({ author, time, branch }: Entry) =>
  `${author}, ${dayOf(time)}${branch && !isTrunkName(branch) ? ` · ${branch}` : ''}`

function card(heading: string, content: Child, onward?: [label: string, to: Partial<State>]): HTMLElement {
  const link = onward && html('a', { href: addressOfOnly(onward[1]) }, onward[0])
  return html('section', { class: 'card' }, html('div', { class: 'card-head' }, html('h2', {}, heading), link), content)
}

const none = (advice: string) => html('p', { class: 'none' }, prose(advice))

/** Its first tag only says that it is in MEMORY.md. The others are its paths. */
const ruleOf = (rule: Entry): Child => [
  entryLink({ ...rule, tags: rule.tags?.slice(1) }),
  html('small', {}, byline(rule)),
]

function decisionOf(decision: Entry): Child {
  const { text, why } = decision
  const reason = why && !text.includes(why) && ['Why: ', prose(why), ' · ']
  return [entryLink(decision), html('small', {}, reason, byline(decision))]
}

function workOf({ branch, title, people, time, reach, waiting, steps }: OpenWork): Child {
  const review = front.reviews.find(({ id }) => id === branch)
  const to = review ? { tab: 'branches', branch } : { query: `"${branch}"` }
  const lines = [...waiting.map((line) => html('span', { class: 'waiting' }, lineOf(line))), ...steps.map(lineOf)]
  return [
    branch ? html('a', { class: 'branch', href: addressOfOnly(to) }, branch) : '(no branch)',
    title && html('div', {}, prose(title)),
    html('small', {}, `${people.join(', ')}, ${dayOf(time)}`, reach && ` · ${reach}`),
    listOfFirst(waiting.length + STEPS_SHOWN, lines),
  ]
}

export function overview(): HTMLElement {
  const { totals, people, rules, suggestions, decisions, open, latest } = front
  if (people.length === 0) return html('div', { class: 'overview' }, emptyMemory())
  const who = people.length > 3 ? `${people.length} people` : new Intl.ListFormat('en-GB').format(people)
  const holds = card(
    'What holds now',
    [
      html('h3', {}, 'Rules'),
      listOfFirst(RULES_SHOWN, rules.map(ruleOf), 'spaced') ||
        none('None yet. `baton remember` adds one, and `baton rules` suggests some.'),
      html('h3', {}, 'Decisions'),
      listOfFirst(DECISIONS_SHOWN, decisions.map(decisionOf), 'spaced') || none('None has reached the main branch.'),
    ],
    [`All ${counted(totals.decisions, 'decision')}`, { kinds: 'decision' }],
  )
  const unfinished = card(
    'What is open',
    [
      listOfFirst(BRANCHES_SHOWN, open.map(workOf), 'spaced') || none('No branch has unfinished work.'),
      front.hasMoreOpen && none('`baton open --limit 100` lists older ones.'),
    ],
    front.reviews.some(({ isMerged }) => !isMerged) ? ['Reviews', { tab: 'branches' }] : undefined,
  )
  const suggested =
    suggestions.length > 0 &&
    card('Often asked for', [
      none('These are not rules until someone accepts them with `baton rules review`.'),
      listOfFirst(SUGGESTIONS_SHOWN, suggestions.map(lineOf), 'spaced'),
    ])
  const sessions = latest.map((session) => [entryLink(session), html('small', {}, byline(session))])
  const recent =
    sessions.length > 0 &&
    card('Latest sessions', listOfFirst(sessions.length, sessions, 'spaced'), ['All sessions', { kinds: 'session' }])
  return html(
    'div',
    { class: 'overview', tabindex: 0, role: 'region', 'aria-label': 'Overview' },
    html(
      'p',
      { class: 'lead' },
      `The memory of ${counted(totals.sessions, 'session')} with coding agents, and the work of ${who}.`,
      decisions.some(({ tags }) => tags) && [' ', tag('inferred'), ' means read from a conversation.'],
    ),
    html('div', { class: 'cards' }, holds, html('div', { class: 'stack' }, unfinished, recent, suggested)),
  )
}
