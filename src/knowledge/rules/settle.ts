/** Accepting and dismissing. What is the team's goes to the memory in one commit, and the rest to the user's own file. */
import type { Clone } from '../../memory/clone.ts'
import type { NewEvent } from '../../memory/event.ts'
import { readMemory } from '../../memory/intake.ts'
import { randomId } from '../../memory/local.ts'
import { actorOf, newEvent } from '../../memory/mint.ts'
import { INDEX_LOG } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import { MEMORY_LINE_ADDED, MEMORY_LINE_REMOVED } from '../../memory/recorded.ts'
import { commitChange } from '../../memory/write.ts'
import type { NamedSession } from '../../sessions/current.ts'
import { UsageError, UserError } from '../../util/errors.ts'
import { assertWithin } from '../../util/limits.ts'
import { plural } from '../../util/text.ts'
import { storable } from '../record.ts'
import type { Candidate } from './candidate.ts'
import { readRules } from './in-force.ts'
import { listCandidates } from './list.ts'
import { changePersonal, type PersonalEntry, projectNames } from './personal.ts'
import { lineOfRule, type Rule } from './rule.ts'
import { surveyRules } from './survey.ts'
import { RULE_DISMISSED } from './team-log.ts'

/** Whom a verdict is for. `personal` is this user in every project, and `here` this user in this one. */
export type Audience = 'team' | 'personal' | 'here'

export interface Verdict {
  action: 'accept' | 'dismiss'
  /** A rule's or a suggestion's id, or the start of it. Without one, `text` is a new rule. */
  id?: string
  text?: string
  audience?: Audience
  paths?: readonly string[]
}

export interface Outcome {
  /** The id of the new rule, or of what was dismissed. */
  id: string
  text: string
  state: 'standing' | 'dismissed'
  audience: Audience
  paths: string[]
}

const MIN_ID_LENGTH = 4

function find(candidates: readonly Candidate[], typed: string): Candidate {
  const prefix = typed.trim().toLowerCase()
  const found = prefix.length < MIN_ID_LENGTH ? [] : candidates.filter(({ row }) => row.id.startsWith(prefix))
  if (found.length > 1) throw new UserError(`Several rules have an id that starts with ${typed}. Give more of it.`)
  if (!found[0])
    throw new UserError(`No rule or suggestion has the id ${typed}.`, { hint: 'List them with: baton rules --all' })
  return found[0]
}

/** A rule stays with those whom it had. A suggestion or a recorded correction goes to the team, unless it is personal. */
function usualAudience(candidate: Candidate | undefined): Audience {
  if (candidate?.row.scope !== 'personal' || candidate.rule?.scope === 'proposed') return 'team'
  return candidate.rule?.everywhere ? 'personal' : 'here'
}

/** The changes that the verdicts come to. Nothing is written until all of them have been checked. */
class Changes {
  readonly events: NewEvent[] = []
  readonly added: PersonalEntry[] = []
  readonly removed: string[] = []

  constructor(
    private readonly clone: Clone,
    private readonly rules: readonly Rule[],
    private readonly session: NamedSession | undefined,
  ) {}

  private addEvent(type: string, data: NewEvent['data']): string {
    const event = newEvent(actorOf(this.clone, this.session), type, data)
    this.events.push(event)
    return event.id
  }

  private addEntry(audience: Audience, entry: Pick<PersonalEntry, 'text' | 'settles'>): string {
    const project = audience === 'here' ? projectNames(this.clone) : undefined
    const id = randomId()
    this.added.push({ id, time: new Date().toISOString(), ...entry, project })
    return id
  }

  /** Two clones may each have added the same line. */
  private remove(rule: Rule): void {
    for (const { id, scope } of this.rules.filter(
      (each) => each.scope === rule.scope && lineOfRule(each) === lineOfRule(rule),
    )) {
      if (scope === 'personal') this.removed.push(id)
      else this.addEvent(MEMORY_LINE_REMOVED, { target: id })
    }
  }

  accept(candidate: Candidate | undefined, verdict: Verdict): Outcome {
    const { row, rule, settles } = candidate ?? {}
    const paths = [...new Set(verdict.paths ?? row?.paths)]
      .filter(Boolean)
      .map((path) => storable(this.clone, path, 'A path'))
    if (paths.some((path) => path.includes('`'))) throw new UsageError('A path cannot hold a backtick.')
    const asked = verdict.audience ?? usualAudience(candidate)
    const audience = asked === 'personal' && paths.length > 0 ? 'here' : asked
    if (audience === 'team' && row?.source && row.scope === 'personal')
      throw new UserError(`${row.id} is a personal entry of ${row.source.file}, so it cannot be the team's.`, {
        hint: 'Accept it for yourself, or write the team a rule of its own with: baton rules add',
      })
    const text = storable(this.clone, verdict.text ?? row?.text ?? '', 'The rule')
    const line = lineOfRule({ text, paths })
    assertWithin('noteCharacters', line.length, 'The rule with its paths')
    const isTheSame = (other: Rule) =>
      lineOfRule(other) === line &&
      (audience === 'team' ? other.scope === 'team' : other.everywhere === (audience === 'personal'))
    const known = row?.state === 'reversed' || (row && !rule) ? undefined : this.rules.find(isTheSame)
    if (known && (!rule || known === rule)) return { id: known.id, text, state: 'standing', audience, paths }

    // A choice for oneself takes nothing away from the team.
    const mayEnd = (old: Rule) => audience === 'team' || (old.scope !== 'team' && isBy(old, this.clone.person))
    for (const old of this.rules)
      if ((old.id === rule?.id || row?.replaces.includes(old.id)) && mayEnd(old)) this.remove(old)
    const id =
      audience === 'team'
        ? this.addEvent(MEMORY_LINE_ADDED, { text: line, settles })
        : this.addEntry(audience, { text: line, settles })
    return { id, text, state: 'standing', audience, paths }
  }

  dismiss({ row, rule, settles }: Candidate, verdict: Verdict): Outcome {
    // The team never sees what an agent noted on this machine, so it has no need to hear of its dismissal.
    const audience = row.source ? 'personal' : (verdict.audience ?? usualAudience({ row, rule, settles }))
    const isRule = rule && (row.state === 'standing' || row.state === 'reversed')
    if (isRule && rule.scope === 'team' && audience !== 'team')
      throw new UserError(`${row.id} is the team's rule, so it cannot be dismissed for you alone.`)
    if (isRule) this.remove(rule)
    if (settles.suggestions.length > 0 && row.state !== 'dismissed') {
      if (audience === 'team') this.addEvent(RULE_DISMISSED, settles)
      else this.addEntry(audience, { settles })
    }
    return { id: row.id, text: row.text, state: 'dismissed', audience, paths: row.paths }
  }
}

async function commit(clone: Clone, events: readonly NewEvent[], outcomes: readonly Outcome[]): Promise<void> {
  if (events.length === 0) return
  const accepted = outcomes.filter(({ audience, state }) => audience === 'team' && state === 'standing')
  const dismissed = outcomes.filter(({ audience, state }) => audience === 'team' && state === 'dismissed')
  await commitChange(clone, (draft) => {
    draft.append(INDEX_LOG, ...events)
    const subject = `memory: ${plural(accepted.length, 'rule')} accepted, ${dismissed.length} dismissed`
    return { ...events[0], subject, details: accepted.map(lineOfRule) }
  })
}

export async function settleRules(
  clone: Clone,
  verdicts: readonly Verdict[],
  session?: NamedSession,
): Promise<Outcome[]> {
  const memory = await readMemory(clone)
  const candidates = verdicts.some(({ id }) => id !== undefined) ? await listCandidates(clone, memory) : []
  const changes = new Changes(clone, readRules(clone, memory).rules, session)
  const judged = new Set<Candidate>()
  const outcomes = verdicts.map((verdict) => {
    const candidate = verdict.id === undefined ? undefined : find(candidates, verdict.id)
    if (candidate && judged.has(candidate)) throw new UsageError(`${candidate.row.id} is named twice.`)
    if (candidate) judged.add(candidate)
    if (verdict.action === 'accept') return changes.accept(candidate, verdict)
    if (!candidate) throw new UsageError('To dismiss a rule, give its id.')
    return changes.dismiss(candidate, verdict)
  })
  // A rule may move between the two stores, so it is added before it is removed.
  await changePersonal(changes.added, [])
  await commit(clone, changes.events, outcomes)
  await changePersonal([], changes.removed)
  surveyRules(clone, await readMemory(clone))
  return outcomes
}
