import { groupBy } from '../../util/collections.ts'
import type { Entry, Kind, SessionDetail } from '../model.ts'
import { type Child, html, marked } from './dom.ts'
import { searchedWords } from './filter.ts'
import { agentLabel, figure, icon, momentOf, tagsOf } from './parts.ts'
import { addressOf, NO_FILTERS } from './state.ts'
import { detailOf, relatedTo, workflowWithId } from './store.ts'

/** All that is known of one entry. */

const RELATED_HEADINGS: Record<Kind, string> = {
  session: 'Session',
  decision: 'Related decisions',
  commit: 'Commits',
  stage: 'Workflow moves',
  handover: 'Handovers',
  note: 'Notes',
}

const section = (heading: string, items: readonly Child[], kind = 'items'): Child =>
  items.length > 0 && [
    html('h3', {}, heading),
    html(
      'ul',
      { class: kind },
      items.map((item) => html('li', {}, item)),
    ),
  ]

const link = (entry: Entry): Child => [
  icon(entry.kind),
  html('span', {}, html('a', { href: addressOf({ entry: entry.id }) }, entry.text), ' ', tagsOf(entry)),
]

function properties(
  { kind, id, time, author, agent, branch, workflow }: Entry,
  session: SessionDetail | undefined,
): Child {
  const flow = workflowWithId(workflow)
  const tokens = session?.tokens
  const rows: Record<string, Child> = {
    By: [author, ' ', agent && agentLabel(agent)],
    [session ? 'Started' : 'When']: momentOf(time),
    Ended: session && session.endedAt !== time && momentOf(session.endedAt),
    Branch: branch,
    Workflow: flow && html('a', { href: addressOf({ ...NO_FILTERS, tab: 'workflows', workflow }) }, flow.description),
    Tokens: tokens && `${figure(tokens.input)} in, ${figure(tokens.output)} out`,
    [kind === 'session' ? 'Name' : 'Id']: html('code', {}, id),
  }
  return html(
    'dl',
    {},
    Object.entries(rows).map(([label, value]) => value && [html('dt', {}, label), html('dd', {}, value)]),
  )
}

export async function describe(entry: Entry): Promise<Child> {
  const session = entry.kind === 'session' ? await detailOf(entry.id) : undefined
  const words = searchedWords()
  // A session's own sections already list the decisions that were inferred from it.
  const related = relatedTo(entry).filter(({ tags }) => !session || !tags?.includes('inferred'))
  return [
    html('p', { class: `kind ${entry.kind}` }, icon(entry.kind), html('b', {}, entry.kind), tagsOf(entry)),
    html('h2', {}, marked(entry.text, words)),
    entry.why && html('p', { class: 'why' }, html('b', {}, 'Why: '), marked(entry.why, words)),
    properties(entry, session),
    session && [
      html(
        'p',
        { class: 'aside' },
        `Inferred from the conversation (${session.distiller}), not written by its author.`,
      ),
      session.sections.map(([heading, items]) =>
        section(
          heading,
          items.map((item) => marked(item, words)),
        ),
      ),
      section(
        'Files',
        session.files.map((file) => html('code', {}, marked(file, words))),
      ),
    ],
    [...groupBy(related, ({ kind }) => kind)].map(([kind, own]) =>
      section(RELATED_HEADINGS[kind], own.map(link), `links ${kind}`),
    ),
  ]
}
