/** How many labelled facts a summary recalls, beside two baselines. */
import { fitItems, renderItems } from '../../src/conversation/summary.ts'
import type { Model } from '../../src/distill/offline/classifier/model.ts'
import { distil } from '../../src/distill/offline/distil.ts'
import { dialogueOf, tail, turns } from './baselines.ts'
import { percent, tableRow } from './command.ts'
import type { LabelledSession } from './corpus.ts'
import { readTranscript, rootsOf } from './mirror.ts'
import { recalls } from './recall.ts'

const BUDGETS = [2000, 4000, 9000]
/** `in section` counts a fact only where Baton has it under the section of its kind. */
const METHODS = ['baton', 'in section', 'turns', 'tail'] as const
const SECTION_OF_KIND = new Map([
  ['goal', 'Goal'],
  ['instruction', 'Instructions'],
  ['decision', 'Decisions'],
  ['dead_end', 'Dead ends'],
  ['progress', 'Progress'],
  ['next', 'Next steps'],
])

interface Outcome {
  kind: string
  budget: number
  /** In the order of `METHODS`. */
  recalled: boolean[]
}

async function outcomesOf({ transcript, facts }: LabelledSession, model: Model): Promise<Outcome[]> {
  const conversation = await readTranscript(transcript)
  const summary = distil(conversation, rootsOf(conversation), model)
  const dialogue = dialogueOf(transcript.toString())
  return BUDGETS.flatMap((budget) => {
    const items = fitItems(summary.items, budget)
    const baselines = [turns(dialogue, budget), tail(dialogue, budget)].map((text) => text.slice(0, budget))
    return facts.map((fact) => {
      const own = items.filter(({ section }) => section === SECTION_OF_KIND.get(fact.kind))
      const briefs = [renderItems(items), renderItems(own), ...baselines]
      return { kind: fact.kind, budget, recalled: briefs.map((brief) => recalls(brief, fact)) }
    })
  })
}

function row(name: string, outcomes: readonly Outcome[]): string {
  const hits = METHODS.map((_, at) => outcomes.filter(({ recalled }) => recalled[at]).length)
  return tableRow(name, [outcomes.length, ...hits.map((count) => percent(count, outcomes.length))])
}

function table(budget: number, all: readonly Outcome[]): string {
  const outcomes = all.filter((outcome) => outcome.budget === budget)
  const kinds = new Set([...SECTION_OF_KIND.keys(), ...outcomes.map(({ kind }) => kind)])
  const rows = [...kinds].flatMap((kind) => {
    const own = outcomes.filter((outcome) => outcome.kind === kind)
    return own.length > 0 ? row(kind, own) : []
  })
  return [tableRow(`${budget} characters`, ['facts', ...METHODS]), ...rows, row('overall', outcomes)].join('\n')
}

export async function factTables(sessions: readonly LabelledSession[], model: Model): Promise<string> {
  const outcomes: Outcome[] = []
  for (const session of sessions) outcomes.push(...(await outcomesOf(session, model)))
  return BUDGETS.map((budget) => table(budget, outcomes)).join('\n\n')
}
