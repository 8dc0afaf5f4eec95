import { isDisabled } from '../../sessions/watching.ts'
import { takeWarnings } from '../../util/warnings.ts'
import { openClone } from '../../worker/open-clone.ts'
import type { Check, Finding } from '../check.ts'

export const configCheck: Check = {
  name: 'config',
  async ofRepo(repo) {
    const { config } = await openClone(repo)
    const llm = config['llm.compaction.llm']
    const findings = takeWarnings().map((text): Finding => ({ level: 'warning', text }))
    findings.push({ level: 'ok', text: `Valid. Sessions are distilled ${llm === 'none' ? 'offline' : `by ${llm}`}.` })
    if (isDisabled(process.env)) {
      findings.push({ level: 'warning', text: 'BATON_DISABLE is set, so hooks started from this shell do nothing.' })
    }
    return findings
  },
}
