import { parseQuery } from '../../search/query.ts'
import { folded } from '../../search/terms.ts'
import { type Entry, NO_AGENT, type Workflow } from '../model.ts'
import { SearchIndex } from './search-index.ts'
import { state } from './state.ts'
import { entries, entryWithId, loadHistory, months, readPack, workflows, workflowWithId } from './store.ts'

type Searchable = Entry | Workflow

const index = new SearchIndex<Searchable>()
const texts = new Map<Searchable, string>()

function add(document: Searchable, ...fields: (string | string[] | undefined)[]): void {
  const text = fields.flat().join('\n')
  index.add(document, text)
  texts.set(document, `${texts.get(document) ?? ''}\n${text}`)
}

const ENTRIES_BETWEEN_PAUSES = 5000
const pause = () => new Promise((resolve) => setTimeout(resolve))

async function buildIndex(): Promise<void> {
  for (const workflow of workflows) {
    const { id, description, scope, status, stages, history } = workflow
    add(workflow, id, description, scope, status, ...stages.map(({ slug }) => slug), ...history.map(({ text }) => text))
  }
  for (const [at, entry] of entries.entries()) {
    const { id, text, why, author, agent, branch, tags, standing, files, workflow } = entry
    add(
      entry,
      id,
      text,
      why,
      author,
      agent,
      branch,
      tags,
      standing?.label,
      files,
      workflowWithId(workflow)?.description,
    )
    if ((at + 1) % ENTRIES_BETWEEN_PAUSES === 0) await pause()
  }
  for (const month of months.keys()) {
    for (const [name, { sections }] of await readPack(month)) {
      const entry = entryWithId(name)
      if (entry) add(entry, ...sections.map(([, items]) => items))
    }
  }
}

let indexing: Promise<void> | undefined

/** Waits until all the text is indexed. That goes a piece at a time, so the page still answers. */
export async function readyToSearch(): Promise<void> {
  indexing ??= loadHistory().then(buildIndex)
  await indexing
}

export interface Matches<Found> {
  found: Found[]
  /** None holds every word, so these are the ones that hold the most. */
  isPartial: boolean
}

function searched<Found extends Searchable>(candidates: Found[]): Matches<Found> {
  const query = parseQuery(state.query)
  if (query.words.length === 0) return { found: candidates, isPartial: false }
  const phrases = folded(state.query)
    .split('"')
    .filter((_, at, parts) => at % 2 === 1 && at < parts.length - 1)
  const counts = candidates.map(index.wordCounter(query))
  const most = phrases.length > 0 ? query.words.length : counts.reduce((a, b) => Math.max(a, b), 1)
  const hasPhrases = (each: Found) => phrases.every((phrase) => folded(texts.get(each) ?? '').includes(phrase))
  const found = candidates.filter((each, at) => counts[at] === most && hasPhrases(each))
  return { found, isPartial: found.length > 0 && most < query.words.length }
}

/** A session counts for every day on which it ran. */
function passes({ author, agent = NO_AGENT, time, until = time }: Pick<Entry, 'author' | 'agent' | 'time' | 'until'>) {
  const { person, from, to } = state
  return (
    (!person || author === person) &&
    (!state.agent || agent === state.agent) &&
    (!from || until >= from) &&
    (!to || time.slice(0, to.length) <= to)
  )
}

/** Of every kind, so that each kind's button can show its count. */
export const matchingEntries = (): Matches<Entry> => searched(entries.filter(passes))

export const matchingWorkflows = (): Matches<Workflow> =>
  searched(workflows.filter(({ history }) => history.some(passes)))
