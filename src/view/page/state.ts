/** What is being looked at. All of it lives in the address, so Back, reloading and bookmarks work. */

export const NO_FILTERS = { query: '', kinds: '', person: '', agent: '', from: '', to: '' }
const DEFAULTS = {
  tab: 'timeline',
  lanes: 'person',
  /** The entry that is open, which on a narrow screen covers the list. */
  entry: '',
  /** The entry that the list's cursor is on, while none is open. */
  row: '',
  workflow: '',
  branch: '',
  file: '',
  /** What was typed to find a file. */
  path: '',
  ...NO_FILTERS,
}
export type State = typeof DEFAULTS

function inAddress(): State {
  const given = [...new URLSearchParams(location.hash.slice(1))].filter(([key]) => Object.hasOwn(DEFAULTS, key))
  // An address with a filter or an entry and no tab means the timeline, as it always has.
  return { ...DEFAULTS, ...(given.length === 0 && { tab: 'overview' }), ...Object.fromEntries(given) }
}

export const state = inAddress()
const listeners: (() => void)[] = []

/** The listener runs at once, and again whenever one of the keys changes. */
export function watch(keys: readonly string[], listener: () => void): void {
  let seen: string | undefined
  const check = () => {
    const now = JSON.stringify(Object.entries(state).filter(([key]) => keys.includes(key)))
    if (now === seen) return
    seen = now
    listener()
  }
  listeners.push(check)
  check()
}

function apply(change: Partial<State>): void {
  Object.assign(state, change)
  for (const listener of listeners) listener()
}

export function addressOf(change: Partial<State>): string {
  const defaults = new Map(Object.entries(DEFAULTS))
  const entries = Object.entries({ ...state, ...change })
  return `#${new URLSearchParams(entries.filter(([key, value]) => key === 'tab' || value !== defaults.get(key)))}`
}

/** The address of one thing, with no filter left that could hide it. */
export const addressOfOnly = (change: Partial<State>): string => addressOf({ ...DEFAULTS, ...change })

/** Changes the state in place. `go`, and a link to `addressOf`, change it so that Back undoes it. */
export function update(change: Partial<State>): void {
  history.replaceState(history.state, '', addressOf(change))
  apply(change)
}

/** Each step of the browser's history is a visit, which remembers how far its panes were scrolled. */
const newVisit = () => Math.random()
const scrolled = new Map<number, Map<Element, number>>()
const scrollers = new Set<Element>()
let visit: number = history.state ?? newVisit()
history.replaceState(visit, '')

function arrive(): void {
  scrolled.set(visit, new Map([...scrollers].map((element) => [element, element.scrollTop])))
  visit = history.state ?? newVisit()
  history.replaceState(visit, '')
  apply(inAddress())
}

export function go(change: Partial<State>): void {
  history.pushState(null, '', addressOf(change))
  arrive()
}

/** Returns what to call once the element is filled. It scrolls to where this visit left it, or else says that it did not. */
export function scrollMemory(element: Element): () => boolean {
  scrollers.add(element)
  return () => {
    const left = scrolled.get(visit)
    const top = left?.get(element)
    if (top !== undefined) element.scrollTop = top
    return left?.delete(element) ?? false
  }
}

addEventListener('popstate', arrive)
