import { join } from 'node:path'
import type { Clone } from '../../memory/clone.ts'
import { readTextWithin } from '../../util/files.ts'
import type { Graph, Stage } from '../graph/graph.ts'
import { currentGraph, defaultGraph } from '../graph/load.ts'
import construction from './construction.yaml?raw'
import ideation from './ideation.yaml?raw'
import inception from './inception.yaml?raw'
import operation from './operation.yaml?raw'
import { type Guide, parseGuides } from './parse.ts'
import quick from './quick.yaml?raw'

const TEAM_GUIDES = '.baton/stages.yaml'

const BUILT_IN = new Map(Object.entries({ ideation, inception, construction, operation, quick }))

export type TeamGuides = ReadonlyMap<string, Partial<Guide>>

/** Read from the work tree each time, so that a change applies to running workflows too. */
export function readTeamGuides(clone: Clone, graph: Graph): TeamGuides {
  const text = readTextWithin('yamlBytes', join(clone.repo.root, TEAM_GUIDES), TEAM_GUIDES)
  if (text === undefined) return new Map()
  let everyStage: Stage[] | undefined
  // The file serves every workflow in the repository, and they may have started with different graphs.
  return parseGuides(text, TEAM_GUIDES, (slug, outputs) => {
    const own = graph.stages.find((stage) => stage.slug === slug)?.outputs.map(({ name }) => name)
    if (own && outputs.every((name) => own.includes(name))) return graph.stages
    everyStage ??= [graph, currentGraph(clone).graph, defaultGraph().graph].flatMap(({ stages }) => stages)
    return everyStage
  })
}

/** The team's word goes before the built-in guide, which belongs to any stage with a built-in phase and slug. */
export function guideOf({ phase, slug }: Stage, team: TeamGuides): Guide {
  const builtIn = parseGuides(BUILT_IN.get(phase) ?? '', `The built-in guides of ${phase}`).get(slug)
  const own = team.get(slug)
  return {
    questions: own?.questions ?? builtIn?.questions ?? [],
    done: own?.done ?? builtIn?.done ?? [],
    templates: new Map([...(builtIn?.templates ?? []), ...(own?.templates ?? [])]),
    requiredChecks: own?.requiredChecks ?? [],
    expectsCheck: own?.expectsCheck ?? builtIn?.expectsCheck ?? false,
  }
}
