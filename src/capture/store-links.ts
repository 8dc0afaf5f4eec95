import type { Carry } from '../links/carry.ts'
import type { Claim } from '../links/content/claims.ts'
import { Ledger } from '../links/ledger.ts'
import type { Evidence } from '../links/outline.ts'
import { linkSession } from '../links/session-links.ts'
import type { Clone } from '../memory/clone.ts'
import type { Draft } from '../memory/draft.ts'
import type { Description } from '../memory/message.ts'
import { readSession, sessionTable } from '../memory/sessions.ts'
import { commitChange } from '../memory/write.ts'
import type { NamedSession } from '../sessions/current.ts'
import { isPrivate } from '../sessions/private.ts'
import { findSource } from '../sessions/sources.ts'
import { summarise } from '../sessions/summarise.ts'
import { readVisitor } from '../sessions/visits/visitor.ts'
import { plural } from '../util/text.ts'
import { storeSession } from './capture.ts'

export function written(ledger: Ledger, how: string): Description | undefined {
  const [first, ...rest] = ledger.write()
  if (!first) return undefined
  const commits = new Set([first, ...rest].map(({ commit }) => commit)).size
  const what = commits === 1 ? first.commit.slice(0, 12) : plural(commits, 'commit')
  return { ...(rest.length === 0 ? first : {}), subject: `session: link ${what} ${how}` }
}

async function linkUncaptured(draft: Draft, session: NamedSession, evidence: readonly Evidence[]) {
  const [row] = sessionTable(draft.base).find(session.name)
  const subject = { ...session, summary: row && readSession(draft, row), turns: [], roots: [] }
  const ledger = new Ledger(draft)
  await linkSession(ledger, subject, evidence)
  return written(ledger, `to ${session.name}`)
}

/** Links the commits, in one memory commit with a capture of the session where its transcript is here. */
export async function linkCommits(clone: Clone, { session, evidence, shares }: Claim): Promise<void> {
  if (isPrivate(clone.repo, session) || (!clone.config['memory.visitors'] && readVisitor(clone.repo, session))) return
  const source = await findSource(clone.repo, session)
  const distilled = source && (await summarise(clone, source))
  if (distilled?.hasContent) await storeSession(clone, distilled, { commits: evidence, shares })
  else await commitChange(clone, (draft) => linkUncaptured(draft, session, evidence))
}

/** Gives commits the links of those that they replace or copy. */
export async function carryLinks(clone: Clone, carries: readonly Carry[]): Promise<void> {
  if (carries.length === 0) return
  await commitChange(clone, (draft) => {
    const ledger = new Ledger(draft)
    ledger.carry(carries)
    return written(ledger, `after a ${[...new Set(carries.map(({ via }) => via))].join(' and a ')}`)
  })
}
