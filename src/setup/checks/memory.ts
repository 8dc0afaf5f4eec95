import { assertWritable, formatOf } from '../../memory/format.ts'
import { readMemory } from '../../memory/intake.ts'
import { storedSessions } from '../../memory/sessions.ts'
import { plural } from '../../util/text.ts'
import { takeWarnings } from '../../util/warnings.ts'
import type { Check, Finding } from '../check.ts'

export const memoryCheck: Check = {
  name: 'memory',
  async ofClone(clone) {
    const memory = await readMemory(clone, { readOnly: true })
    assertWritable(formatOf(memory))
    const text = memory.tip
      ? `Readable, with ${plural(storedSessions(memory).length, 'session')}.`
      : 'Nothing is stored yet.'
    return [{ level: 'ok', text }, ...takeWarnings().map((warning): Finding => ({ level: 'warning', text: warning }))]
  },
}
