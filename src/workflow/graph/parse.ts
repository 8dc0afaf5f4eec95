import * as z from 'zod/mini'
import { didYouMean } from '../../util/suggest.ts'
import { oneLine, plainText } from '../../util/text.ts'
import { type Fault, fields, listOf, matching, nonEmpty, orBlank, parseShaped, Switch, Text } from '../yaml-shape.ts'
import { type Deliverable, type Graph, type Scope, type Stage, stageFolder } from './graph.ts'

const MAX_STAGES = 300

const optionalList = <Item extends z.ZodMiniType>(item: Item) => z._default(orBlank(listOf(item), []), [])

const Name = matching(/^[a-z][a-z0-9_-]{0,63}$/, 'must be a name in lower case, such as code-review')
const FileName = matching(/^\w[\w.-]{0,99}\??$/, 'must be a file name, such as design or api.yaml')

// An intent stores its graph, and earlier releases refuse a key that they do not know. New keys belong in the guides.
const StageEntry = fields({
  number: z.optional(matching(/^\d+(\.\d+)*$/, 'must be a number, such as 3.5')),
  slug: Name,
  lead: Name,
  contributors: optionalList(Name),
  ensemble: z._default(Switch, false),
  inputs: optionalList(FileName),
  outputs: optionalList(FileName),
  gate: z._default(Switch, true),
  automatic: z._default(Switch, false),
  instructions: Text.check(nonEmpty),
})

const PhaseEntry = fields({
  number: z.optional(matching(/^\d{1,3}$/, 'must be a whole number')),
  name: Name.check(z.refine((name) => name !== 'audit', 'cannot be "audit", which is the folder of the audit trail')),
  stages: listOf(StageEntry).check(nonEmpty),
})

const ScopeEntry = fields({ keywords: optionalList(Text.check(nonEmpty)), stages: z.optional(listOf(Text)) })

const GraphFile = fields({
  roles: z._default(orBlank(z.record(Name, Text, 'must map names in lower case to text'), {}), {}),
  phases: listOf(PhaseEntry).check(nonEmpty),
  scopes: z._default(
    orBlank(z.record(Name, orBlank(ScopeEntry, {}), 'must map names in lower case to scopes'), {}),
    {},
  ),
  default_scope: z.optional(Name),
})
type GraphFile = z.infer<typeof GraphFile>

const KNOWN_KEYS = [GraphFile, PhaseEntry, StageEntry, ScopeEntry].flatMap(({ shape }) => Object.keys(shape))

const splitOptional = (entry: string) => ({ name: entry.replace(/\?$/, ''), optional: entry.endsWith('?') })

function stagesOf(file: GraphFile, fault: Fault): Pick<Graph, 'phases' | 'stages'> {
  const phases: Graph['phases'] = []
  const stages: Stage[] = []
  for (const [phaseAt, { name: phase, stages: entries, ...given }] of file.phases.entries()) {
    const phaseNumber = given.number ?? String(Number(phases.at(-1)?.number ?? 0) + 1)
    if (phases.some(({ name, number }) => name === phase || number === phaseNumber)) {
      throw fault(['phases', phaseAt], `there is already a phase ${phase} or ${phaseNumber}`)
    }
    phases.push({ number: phaseNumber, name: phase })

    for (const [stageAt, entry] of entries.entries()) {
      const path = ['phases', phaseAt, 'stages', stageAt]
      const { slug, number = `${phaseNumber}.${stageAt + 1}` } = entry
      if (stages.length === MAX_STAGES) throw fault(path, `there are more than ${MAX_STAGES} stages`)
      if (stages.some((stage) => stage.slug === slug))
        throw fault([...path, 'slug'], `there is already a stage ${slug}`)
      if (stages.some((stage) => stage.number === number)) throw fault(path, `there is already a stage ${number}`)

      const written = stages.flatMap(({ outputs }) => outputs)
      const inputs = entry.inputs.map(splitOptional).map(({ name, optional }, at): Deliverable => {
        const source = written.findLast((output) => output.name === name)
        if (source) return { ...source, optional }
        const names = written.map((output) => output.name)
        throw fault([...path, 'inputs', at], `no earlier stage writes "${name}"`, didYouMean(name, names))
      })
      const outputs = entry.outputs.map(splitOptional).map(({ name, optional }): Deliverable => {
        const path = `${stageFolder({ phase, slug })}/${name.includes('.') ? name : `${name}.md`}`
        return { name, path, stage: slug, optional }
      })
      stages.push({ ...entry, number, phase, inputs, outputs, instructions: plainText(entry.instructions).trim() })
    }
  }
  return { phases, stages }
}

function scopesOf(file: GraphFile, stages: readonly Stage[], fault: Fault): Scope[] {
  const slugs = stages.map(({ slug }) => slug)
  const scopes = Object.entries(file.scopes).map(([name, scope]): Scope => {
    const listed = scope.stages?.map((wanted, at) => {
      const stage = stages.find(({ slug, number }) => wanted === slug || wanted === number)
      if (stage) return stage
      throw fault(['scopes', name, 'stages', at], `there is no stage "${wanted}"`, didYouMean(wanted, slugs))
    })
    if (listed?.length === 0) throw fault(['scopes', name, 'stages'], `the scope ${name} has no stages`)
    const planned = stages.filter((stage) => stage.automatic || (listed ?? stages).includes(stage))
    return { name, keywords: scope.keywords.map(oneLine), stages: planned.map(({ slug }) => slug) }
  })
  return scopes.length > 0 ? scopes : [{ name: 'task', keywords: [], stages: slugs }]
}

/** A fault is reported with the name of its source and its line. */
export function parseGraph(text: string, source: string): Graph {
  const { file, fault } = parseShaped(text, source, GraphFile, KNOWN_KEYS)
  const { phases, stages } = stagesOf(file, fault)
  const scopes = scopesOf(file, stages, fault)
  const names = scopes.map(({ name }) => name)
  const defaultScope = file.default_scope ?? (names.includes('task') ? 'task' : (names[0] ?? ''))
  if (!names.includes(defaultScope)) {
    throw fault(['default_scope'], `there is no scope "${defaultScope}"`, didYouMean(defaultScope, names))
  }
  const roles = Object.entries(file.roles).map(([name, duty]) => ({ name, duty: oneLine(duty) }))
  return { phases, stages, scopes, defaultScope, roles }
}
