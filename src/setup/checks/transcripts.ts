import { harnessNamed } from '../../harness/registry.ts'
import type { Clone } from '../../memory/clone.ts'
import { readSource } from '../../sessions/read-transcript.ts'
import { findSources, type Source } from '../../sessions/sources.ts'
import { explain } from '../../util/errors.ts'
import { plural } from '../../util/text.ts'
import { takeWarnings } from '../../util/warnings.ts'
import type { Check, Finding } from '../check.ts'

/** How many of each agent's transcripts are read. A change of its format shows first in the newest. */
const NEWEST_READ = 3

async function findingsOn(clone: Clone, source: Source): Promise<Finding[]> {
  const { label } = harnessNamed(source.agent)
  try {
    const { records, unreadable, turns } = await readSource(clone, source)
    if (unreadable === 0) return []
    return [
      {
        level: turns.length === 0 && unreadable * 2 > records ? 'problem' : 'warning',
        text: `${unreadable} of ${plural(records, 'record')} in ${source.path} could not be read; the rest is used.`,
        hint: `They are damaged, or from a newer ${label} than this Baton knows.`,
      },
    ]
  } catch (error) {
    return [{ level: 'problem', text: explain(error) }]
  }
}

export const transcriptsCheck: Check = {
  name: 'transcripts',
  async ofClone(clone) {
    const sources = await findSources(clone.repo)
    const findings = takeWarnings().map((text): Finding => ({ level: 'warning', text }))
    for (const agent of new Set(sources.map((source) => source.agent))) {
      const newest = sources.filter((source) => source.agent === agent).slice(0, NEWEST_READ)
      for (const source of newest) findings.push(...(await findingsOn(clone, source)))
    }
    if (findings.length > 0) return findings
    const text =
      sources.length > 0 ? `${sources.length} on this machine; the newest are readable.` : 'None on this machine yet.'
    return [{ level: 'ok', text }]
  },
}
