import type { Repo } from '../../git/repo.ts'
import { readCache, writeCache } from '../../memory/cache.ts'
import type { Graph } from './graph.ts'
import { parseGraph } from './parse.ts'

// Parsing its graph is the slow part of reading an intent, and most intents share one.

const CACHE_NAME = 'graph-1'

interface Parsed {
  text: string
  graph: Graph
}

const parsed: Parsed[] = []
let onDisk: Parsed | undefined

export function storedGraph(repo: Repo, text: string, source: string): Graph {
  onDisk ??= readCache<Parsed>(repo, CACHE_NAME)
  const known = [onDisk, ...parsed].find((one) => one?.text === text)
  if (known) return known.graph
  const graph = parseGraph(text, source)
  parsed.push({ text, graph })
  return graph
}

/** Spares later commands and hooks the parsing. It is apart from reading, because a report writes no file. */
export function cacheGraph(repo: Repo, graph: Graph): void {
  const fresh = parsed.find((one) => one.graph === graph)
  if (fresh) writeCache(repo, CACHE_NAME, fresh)
}
