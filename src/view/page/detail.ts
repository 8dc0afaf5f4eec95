import { groupBy } from '../../util/collections.ts'
import type { Entry, Kind, SessionDetail } from '../model.ts'
import { type Child, html } from './dom.ts'
import { agentLabel, entryLink, figure, icon, momentOf, section, tagsOf } from './parts.ts'
import { prose } from './prose.ts'
import { addressOfOnly, state } from './state.ts'
import { detailOf, front, relatedTo, workflowWithId } from './store.ts'

/** All that is known of one entry. */

const RELATED_HEADINGS: Record<Kind, string> = {
  session: 'Session',
  decision: 'Related decisions',
  commit: 'Commits',
  stage: 'Workflow moves',
  handover: 'Handovers',
  note: 'Notes',
}

const found = (text: string) => prose(text, state.query)

function tokensInWords({ input, cached, output }: NonNullable<SessionDetail['tokens']>): string {
  return `${figure(input)} in${cached > 0 ? ` (${figure(cached)} from the cache)` : ''}, ${figure(output)} out`
}

function properties(entry: Entry, session: SessionDetail | undefined): Child {
  const { kind, id, time, until, author, agent, branch, workflow } = entry
  const flow = workflowWithId(workflow)
  const review = front.reviews.find(({ name }) => name === branch)
  const rows: Record<string, Child> = {
    By: [author, ' ', agent && agentLabel(agent)],
    [until ? 'Started' : 'When']: momentOf(time),
    Ended: until && until !== time && momentOf(until),
    Branch: review ? html('a', { href: addressOfOnly({ tab: 'branches', branch: review.id }) }, branch) : branch,
    Workflow: flow && html('a', { href: addressOfOnly({ tab: 'workflows', workflow }) }, prose(flow.description)),
    Tokens: session?.tokens && tokensInWords(session.tokens),
    [kind === 'session' ? 'Name' : 'Id']: html('code', {}, id),
  }
  return html(
    'dl',
    {},
    Object.entries(rows).map(([label, value]) => value && [html('dt', {}, label), html('dd', {}, value)]),
  )
}

const labelled = (label: string, content: Child) => html('p', { class: 'why' }, html('b', {}, `${label}: `), content)

const meaningOf = ({ id, standing }: Entry): Child =>
  standing?.meaning ?? prose(`Not checked, as it is not among the newest. \`baton show ${id}\` checks it.`)

function reasons(entry: Entry): Child {
  if (entry.kind !== 'decision') return entry.why && labelled('Why', found(entry.why))
  return [labelled('Why', entry.why ? found(entry.why) : 'none recorded'), labelled('Standing', meaningOf(entry))]
}

/** In its session, a decision leads to its own entry and says how it stands. */
function itemOf(text: string, decisions: readonly Entry[]): Child {
  const decision = decisions.find((each) => each.text === text)
  if (!decision) return found(text)
  const plain = { ...decision, tags: undefined }
  return [
    entryLink(plain, state.query),
    html('small', {}, meaningOf(decision), !decision.why && ' Why: none recorded.'),
  ]
}

const relatedLink = (entry: Entry): Child => [
  icon(entry.kind),
  html('span', {}, entryLink(entry), entry.standing?.holds === false && html('small', {}, meaningOf(entry))),
]

export async function describe(entry: Entry): Promise<Child> {
  const session = entry.kind === 'session' ? await detailOf(entry.id) : undefined
  const related = relatedTo(entry)
  const decisions = related.filter(({ kind }) => kind === 'decision')
  const listed = new Set(session?.sections.flatMap(([, items]) => items))
  const others = related.filter(({ kind, text }) => kind !== 'decision' || !listed.has(text))
  return [
    html('p', { class: `kind ${entry.kind}` }, icon(entry.kind), html('b', {}, entry.kind), tagsOf(entry)),
    html('h2', {}, found(entry.text)),
    reasons(entry),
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
          items.map((item) => itemOf(item, decisions)),
        ),
      ),
    ],
    [...groupBy(others, ({ kind }) => kind)].map(([kind, own]) =>
      section(RELATED_HEADINGS[kind], own.map(relatedLink), `links ${kind}`),
    ),
    section(
      'Files',
      (entry.files ?? []).map((file) =>
        html('a', { href: addressOfOnly({ tab: 'files', file }) }, html('code', {}, found(file))),
      ),
    ),
  ]
}
