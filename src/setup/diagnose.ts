import type { Repo } from '../git/repo.ts'
import { explain } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Check, Finding } from './check.ts'
import { agentsCheck } from './checks/agents.ts'
import { configCheck } from './checks/config.ts'
import { gitHooksCheck } from './checks/git-hooks.ts'
import { globalCheck } from './checks/global.ts'
import { linksCheck } from './checks/links.ts'
import { logCheck } from './checks/log.ts'
import { memoryCheck } from './checks/memory.ts'
import { modelCheck } from './checks/model.ts'
import { programCheck } from './checks/program.ts'
import { queueCheck } from './checks/queue.ts'
import { sharingCheck } from './checks/sharing.ts'
import { transcriptsCheck } from './checks/transcripts.ts'

/** In the order in which they are shown and fixed. */
const CHECKS: Check[] = [
  configCheck,
  programCheck,
  globalCheck,
  agentsCheck,
  gitHooksCheck,
  transcriptsCheck,
  memoryCheck,
  modelCheck,
  queueCheck,
  linksCheck,
  sharingCheck,
  logCheck,
]

export type Diagnosis = Finding & { check: string }

export async function diagnose(repo: Repo): Promise<Diagnosis[]> {
  // The configuration's own check says why it cannot be opened.
  const clone = await openClone(repo).catch(() => undefined)
  const found: Diagnosis[] = []
  for (const { name, ofRepo, ofClone } of CHECKS) {
    try {
      const findings = [...((await ofRepo?.(repo)) ?? []), ...((clone && (await ofClone?.(clone))) ?? [])]
      found.push(...findings.map((finding) => ({ check: name, ...finding })))
    } catch (error) {
      found.push({ check: name, level: 'problem', text: explain(error) })
    }
  }
  return found
}

/** Fixes what it can and looks again. `fixed` has the findings that are gone. */
export async function repair(repo: Repo): Promise<{ fixed: Diagnosis[]; findings: Diagnosis[] }> {
  const fixable = (await diagnose(repo)).filter(({ fix }) => fix)
  const failures: Diagnosis[] = []
  const attempted: Diagnosis[] = []
  for (const finding of fixable) {
    try {
      await finding.fix?.()
      attempted.push(finding)
    } catch (error) {
      failures.push({ check: finding.check, level: 'problem', text: `A fix failed: ${explain(error)}` })
    }
  }
  const findings = [...(await diagnose(repo)), ...failures]
  return { fixed: attempted.filter((old) => !findings.some(({ text }) => text === old.text)), findings }
}
