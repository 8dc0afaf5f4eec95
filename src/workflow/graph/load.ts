import { join } from 'node:path'
import type { Clone } from '../../memory/clone.ts'
import { readTextWithin } from '../../util/files.ts'
import DEFAULT_GRAPH from './ai-dlc.yaml?raw'
import type { Graph } from './graph.ts'
import { parseGraph } from './parse.ts'

const TEAM_GRAPH = '.baton/workflow.yaml'

/** A graph, with the redacted text that an intent keeps of it. */
export interface GraphText {
  graph: Graph
  text: string
}

export const defaultGraph = (): GraphText => ({
  graph: parseGraph(DEFAULT_GRAPH, 'The built-in graph'),
  text: DEFAULT_GRAPH,
})

export function graphFrom(clone: Clone, raw: string, source: string): GraphText {
  const graph = parseGraph(raw, source)
  const text = clone.redact(raw)
  return { graph: text === raw ? graph : parseGraph(text, `${source}, with a secret redacted`), text }
}

/** What a new intent starts with: the team's graph, or else the built-in one. */
export function currentGraph(clone: Clone): GraphText {
  const raw = readTextWithin('yamlBytes', join(clone.repo.root, TEAM_GRAPH), TEAM_GRAPH)
  return raw === undefined ? defaultGraph() : graphFrom(clone, raw, TEAM_GRAPH)
}
