import { stringify } from 'yaml'
import { groupBy } from '../../util/collections.ts'
import type { Deliverable } from '../../workflow/graph/graph.ts'
import { defaultGraph } from '../../workflow/graph/load.ts'
import { QUICK_SCOPE } from '../../workflow/graph/lookup.ts'
import type { StageMark } from '../../workflow/state/events.ts'

export interface StageRow extends StageMark {
  phase: string
}

/** AI-DLC 1 and the 32-stage form have this stage under its earlier name. */
const RENAMED = new Map([['application-design', 'domain-design']])

const listed = ({ name, optional }: Deliverable) => (optional ? `${name}?` : name)

/** The record's own stages and scope as a `workflow.yaml`, with what the built-in graph says of each stage. */
export function graphTextOf(rows: readonly StageRow[], scope: string): string {
  const { graph } = defaultGraph()
  const builtIn = (slug: string) => graph.stages.find((stage) => stage.slug === (RENAMED.get(slug) ?? slug))
  const written = new Set<string>()

  function entryOf({ slug }: StageRow) {
    const stage = builtIn(slug)
    if (!stage) return { slug, lead: 'developer', instructions: `Ask the user what the stage ${slug} is to deliver.` }
    const { lead, contributors, ensemble, gate, automatic, instructions } = stage
    const inputs = stage.inputs.filter(({ name }) => written.has(name)).map(listed)
    for (const { name } of stage.outputs) written.add(name)
    const outputs = stage.outputs.map(listed)
    return { slug, lead, contributors, ensemble, gate, automatic, inputs, outputs, instructions }
  }

  const slugsWhere = (isIn: (row: StageRow) => boolean) => rows.filter(isIn).map(({ slug }) => slug)
  const scopes = [
    // No AI-DLC record has the stages of the quick scope.
    ...graph.scopes
      .filter(({ name }) => name !== QUICK_SCOPE)
      .map(({ name, stages }) => {
        return { name, stages: slugsWhere(({ slug }) => stages.includes(builtIn(slug)?.slug ?? slug)) }
      }),
    { name: scope, stages: slugsWhere(({ planned }) => planned) },
  ]
  const phases = [...groupBy(rows, ({ phase }) => phase)]
  const firstNumber = graph.phases.find(({ name }) => name === phases[0]?.[0])?.number
  return stringify({
    roles: Object.fromEntries(graph.roles.map(({ name, duty }) => [name, duty])),
    phases: phases.map(([name, own], at) => ({ number: at ? undefined : firstNumber, name, stages: own.map(entryOf) })),
    scopes: Object.fromEntries(scopes.flatMap(({ name, stages }) => (stages.length > 0 ? [[name, { stages }]] : []))),
  })
}
