/** What is being looked at. It lives in the address, so Back, reloading and bookmarks work. */

export const NO_FILTERS = { query: '', kinds: '', person: '', agent: '', from: '', to: '' }
const INITIAL = { tab: 'timeline', lanes: 'person', entry: '', workflow: '', ...NO_FILTERS }
export type State = typeof INITIAL

function inAddress(): State {
  const given = [...new URLSearchParams(location.hash.slice(1))].filter(([key]) => Object.hasOwn(INITIAL, key))
  return { ...INITIAL, ...Object.fromEntries(given) }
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
  const defaults = new Map(Object.entries(INITIAL))
  return `#${new URLSearchParams(Object.entries({ ...state, ...change }).filter(([key, value]) => value !== defaults.get(key)))}`
}

/** Changes the state in place. A link to `addressOf` changes it so that Back undoes it. */
export function update(change: Partial<State>): void {
  apply(change)
  history.replaceState(null, '', addressOf({}))
}

addEventListener('hashchange', () => apply(inAddress()))
