import { randomUUID } from 'node:crypto'
import { dirname, join } from 'node:path'
import { DIALECTS } from './dialects.ts'

let lastProcess = 4_000_000

/** One session of any agent, without the agent: it writes the transcript and fires the hooks. */
export function simulate(agent, place, { pid = String(++lastProcess) } = {}) {
  const dialect = DIALECTS[agent]
  const id = dialect.idPrefix ? dialect.idPrefix + randomUUID().replaceAll('-', '') : randomUUID()
  const facts = { id, dir: place.dir, path: join(place.home, dialect.file({ id, dir: place.dir })) }
  const records = dialect.header?.(facts) ?? []
  const announced = (source) => (dialect.announces.includes(source) ? { source } : {})

  function append(...more) {
    records.push(...more)
    const lines = dialect.document ? [dialect.document(facts, records)] : records
    place.write(facts.path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
    for (const [path, content] of Object.entries(dialect.beside?.(facts) ?? {})) {
      place.write(join(dirname(facts.path), path), content)
    }
  }

  /** Returns the texts that reached the model: one or none. */
  function fire(event, extra = {}) {
    if (dialect.events && !dialect.events.includes(event)) return []
    const printed = place.with(dialect.hookEnv?.(pid)).hook(agent, event, { ...dialect.payload(facts), ...extra })
    const heard = printed && dialect.heard[event]?.(printed)
    return heard ? [heard] : []
  }

  return {
    ...facts,
    pid,
    append,
    fire,
    shell: place.with(dialect.shell(id)),
    /** Starts the session and sends its first prompt. */
    start: (source = 'startup') => [...fire('session-start', announced(source)), ...fire('prompt')],
    work({
      prompt = 'Store the prices',
      file = 'prices.js',
      command = 'ls',
      output = '',
      reply = 'Done.',
      code = undefined,
    } = {}) {
      append(...dialect.turn(facts, { prompt, file: place.path(file), code, command, output, reply }))
    },
    /** Compacts, with or without the event before it, and sends the next prompt. */
    compact({ warned }) {
      if (warned) fire('pre-compact', { trigger: 'manual' })
      append(...dialect.compaction())
      const restarted = dialect.announces.includes('compact') ? fire('session-start', { source: 'compact' }) : []
      return [...restarted, ...fire('prompt')]
    },
    async end(reason = 'exit') {
      fire(dialect.events ? 'stop' : 'session-end', { reason })
      await place.settle()
    },
  }
}
