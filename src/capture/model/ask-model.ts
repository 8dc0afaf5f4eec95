import type { KeyName } from '../../config/keys.ts'
import type { Config } from '../../config/resolve.ts'
import { type Complete, ModelError, promptTokens, type Tokens } from '../../conversation/completion.ts'
import type { Summary } from '../../conversation/summary.ts'
import type { Turn } from '../../conversation/turn.ts'
import { combined, type ModelSummary } from '../../distill/model/combine.ts'
import { distilWithModel, type ModelRun } from '../../distill/model/distil.ts'
import { ask, type Question } from '../../distill/model/questions.ts'
import { findHarness } from '../../harness/registry.ts'
import type { Clone } from '../../memory/clone.ts'
import { messageOf } from '../../util/errors.ts'
import { clip, oneLine } from '../../util/text.ts'
import { obstacleTo } from './choices.ts'
import { isolatedProgram } from './isolated.ts'
import { type Ledger, NOTHING_SPENT, todaysLedger, totalOf } from './usage.ts'

export interface Request extends Pick<ModelRun, 'redact' | 'roots' | 'notebook' | 'keep'> {
  turns: readonly Turn[]
  offline: Summary
  ledgers: { session: Ledger; day: Ledger }
  /** Asked before each call, since the user may withdraw a session while it is being read. */
  isWithdrawn?(): boolean
}

export interface Answer {
  /** Missing where the offline summary stays. */
  improved?: ModelSummary & { distiller: string }
  /** Why the model did not read it all. `clause` follows "because". */
  trouble?: { kind: 'failure' | 'session cap' | 'daily cap'; clause: string }
}

async function openModel(config: Config): Promise<{ distiller: string; complete: Complete }> {
  const [llm, chosen] = [config['llm.compaction.llm'], config['llm.compaction.model']]
  const obstacle = obstacleTo(llm)
  if (obstacle) throw new ModelError(obstacle)
  const timeout = config['llm.compaction.timeout']
  const summariser = await findHarness(llm)?.summariser?.()
  const model = summariser && chosen === 'haiku' ? summariser.smallModel : chosen
  const complete = summariser
    ? isolatedProgram(summariser, model, timeout)
    : (await import('../../distill/model/anthropic.ts')).anthropicApi(model, timeout)
  return { distiller: `${llm}/${model}`, complete }
}

class CapReached extends Error {}

/** Adds each call's estimated tokens to the usage before the call, and corrects that once the vendor reports the cost. */
function withUsageCounted(
  complete: Complete,
  { ledgers, isWithdrawn }: Pick<Request, 'isWithdrawn'> & { ledgers: Record<string, Ledger> },
  allowance: () => number,
): Complete {
  function book(change: Partial<typeof NOTHING_SPENT>) {
    for (const ledger of Object.values(ledgers)) ledger.add({ ...NOTHING_SPENT, ...change })
  }
  return async (prompt) => {
    const estimate = promptTokens(prompt)
    if (isWithdrawn?.()) throw new ModelError('it was made private')
    if (estimate > allowance()) throw new CapReached()
    book({ calls: 1, unreported: estimate })
    const settle = (tokens: Tokens | undefined) => {
      if (tokens && tokens.input >= 0 && tokens.output >= 0) book({ ...tokens, unreported: -estimate })
    }
    const completion = await complete(prompt).catch((error) => {
      if (error instanceof ModelError) settle(error.tokens)
      throw error
    })
    settle(completion.tokens)
    return completion
  }
}

/** Has the configured model distil the turns, within the caps. It never throws. */
export async function askModel(config: Config, request: Request): Promise<Answer> {
  const { turns, offline, ledgers, redact } = request
  const cap = (kind: 'session cap' | 'daily cap', key: KeyName & `${string}_tokens`, ledger: Ledger) => ({
    left: config[key] - totalOf(ledger.spent()),
    trouble: { kind, clause: `that would pass the ${kind} of ${config[key]} tokens (${key})` },
  })
  function tightest() {
    const session = cap('session cap', 'llm.compaction.session_tokens', ledgers.session)
    const day = cap('daily cap', 'llm.compaction.daily_tokens', ledgers.day)
    return day.left < session.left ? day : session
  }

  try {
    const { distiller, complete } = await openModel(config)
    const { summary, isCapped } = await distilWithModel(turns, {
      ...request,
      complete: withUsageCounted(complete, request, () => tightest().left),
      chunkTokens: config['llm.compaction.chunks'],
      allowance: tightest().left,
    })
    const improved = summary && { ...combined(summary, offline, turns), reach: summary.reach, distiller }
    return { improved, trouble: isCapped ? tightest().trouble : undefined }
  } catch (error) {
    if (error instanceof CapReached) return { trouble: tightest().trouble }
    return { trouble: { kind: 'failure', clause: clip(oneLine(redact(messageOf(error))), 400) } }
  }
}

/** For a question that belongs to no session. It counts against the daily cap, and throws if it gets no answer. */
export async function askOnce<Value>(
  { repo, config }: Clone,
  question: Question<Value>,
  lines: readonly string[],
): Promise<Value> {
  const { complete } = await openModel(config)
  const day = todaysLedger(repo)
  const allowance = () => config['llm.compaction.daily_tokens'] - totalOf(day.spent())
  return ask(withUsageCounted(complete, { ledgers: { day } }, allowance), question, lines).catch((error) => {
    throw error instanceof CapReached ? new ModelError('that would pass llm.compaction.daily_tokens') : error
  })
}

export const describeTrouble = (config: Config, what: string, clause: string): string =>
  `The model (${config['llm.compaction.llm']}) did not finish ${what}, because ${clause.replace(/\.$/, '')}. What it has not read is distilled offline.`
