import { appendFileSync } from 'node:fs'
import { dirname } from 'node:path'
import * as z from 'zod/mini'
import type { Config } from '../../config/resolve.ts'
import type { Repo } from '../../git/repo.ts'
import { localPath } from '../../memory/local.ts'
import { dayOf } from '../../memory/paths.ts'
import { makeFolder, readJsonLines } from '../../util/files.ts'
import { plural } from '../../util/text.ts'

/** What the distilling model has cost. */

const Spent = z.object({
  calls: z.number(),
  /** Tokens, as the vendor reported them. */
  input: z.number(),
  output: z.number(),
  /** The estimated size of calls that are under way or never reported their own. It counts against the caps. */
  unreported: z.number(),
})
export type Spent = z.infer<typeof Spent>

export const NOTHING_SPENT: Spent = { calls: 0, input: 0, output: 0, unreported: 0 }

export interface Ledger {
  spent(): Spent
  add(change: Spent): void
}

const plus = (a: Spent, b: Spent): Spent => ({
  calls: a.calls + b.calls,
  input: a.input + b.input,
  output: a.output + b.output,
  unreported: a.unreported + b.unreported,
})

/** The usage file is only appended to, so that neither a kill nor another process loses a count. */
export const ledgerAt = (path: string): Ledger => ({
  spent: () =>
    readJsonLines(path)
      .flatMap((line) => Spent.safeParse(line).data ?? [])
      .reduce(plus, NOTHING_SPENT),
  add(change) {
    makeFolder(dirname(path))
    appendFileSync(path, `${JSON.stringify(change)}\n`)
  },
})

export function unsavedLedger(): Ledger {
  const changes: Spent[] = []
  return { spent: () => changes.reduce(plus, NOTHING_SPENT), add: (change) => void changes.push(change) }
}

export const todaysLedger = (repo: Repo): Ledger =>
  ledgerAt(localPath(repo, 'model-usage', `${dayOf(new Date().toISOString())}.jsonl`))

export const totalOf = ({ input, output, unreported }: Spent): number => input + output + unreported

export interface ModelUsage {
  llm: string
  /** In this clone, since midnight UTC. */
  today: Spent
  dailyCap: number
  sessionCap: number
}

/** Undefined while no model is chosen and none was called today. */
export function modelUsage(repo: Repo, config: Config): ModelUsage | undefined {
  const [llm, today] = [config['llm.compaction.llm'], todaysLedger(repo).spent()]
  const caps = { dailyCap: config['llm.compaction.daily_tokens'], sessionCap: config['llm.compaction.session_tokens'] }
  return llm === 'none' && today.calls === 0 ? undefined : { llm, today, ...caps }
}

export const describeSpent = ({ calls, input, output, unreported }: Spent): string =>
  `${plural(calls, 'call')}, ${input} tokens in and ${output} out${unreported > 0 ? ', besides calls that reported none' : ''}`

export const describeUsage = ({ llm, today, dailyCap, sessionCap }: ModelUsage): string =>
  `${llm}: today ${describeSpent(today)} (caps: ${dailyCap} a day, ${sessionCap} a session)`
