import type { Clone } from '../memory/clone.ts'
import { Draft } from '../memory/draft.ts'
import { readMemory } from '../memory/intake.ts'
import { commitChange } from '../memory/write.ts'
import { UserError } from '../util/errors.ts'
import { findSources } from './find.ts'
import type { Importable, Tally } from './importable.ts'
import { type LeftOut, Reader } from './reader.ts'

export interface ImportReport {
  dryRun: boolean
  sources: (Pick<Importable, 'kind' | 'path'> & { intent?: string; records: Tally[]; remark?: string })[]
  leftOut: LeftOut[]
}

/** Each source is one commit, so a run that is killed is finished by running it again. */
export async function importPath(clone: Clone, path: string, dryRun: boolean): Promise<ImportReport> {
  const reader = new Reader(clone)
  const sources = findSources(reader, path)
  if (sources.length + reader.leftOut.length === 0) {
    throw new UserError(`There is nothing to import in ${reader.shown(path)}.`, {
      hint: "Baton reads a folder with MEMORY.md or daily/, ctxloom's distilled sessions, and a folder with aidlc-state.md.",
    })
  }
  // No branch or code commit: what is imported was not made where HEAD now is.
  const actor = { author: clone.person.name, email: clone.person.email }
  const rehearsal = dryRun ? new Draft(clone, await readMemory(clone, { readOnly: true })) : undefined
  const report: ImportReport = { dryRun, sources: [], leftOut: reader.leftOut }
  for (const [at, source] of sources.entries()) {
    const change = (draft: Draft) => {
      const { tallies: records, remark, ...description } = source.draft(draft, actor)
      const { intent } = description
      report.sources[at] = { kind: source.kind, path: reader.shown(source.path), intent, records, remark }
      return description
    }
    if (rehearsal) change(rehearsal)
    else await commitChange(clone, change)
  }
  return report
}
