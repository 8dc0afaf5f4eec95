import { homedir } from 'node:os'
import { relativeText } from '../../distill/paths.ts'
import { worktreeRoots } from '../../git/work-tree.ts'
import { HARNESSES } from '../../harness/registry.ts'
import type { Clone } from '../../memory/clone.ts'
import { derivedId } from '../../memory/mint.ts'
import { uniqueBy } from '../../util/collections.ts'
import { messageOf } from '../../util/errors.ts'
import { clip, oneLine } from '../../util/text.ts'
import { addWarning } from '../../util/warnings.ts'
import { bareWords } from './rule.ts'

/** An entry of an agent's own memory on this machine, fit to be offered as a rule. */
export interface AgentsNote {
  /** It changes with the words, so a reworded entry is offered again. */
  id: string
  /** It outlasts a rewording, which ties the new offer to the rule that the old words became. */
  entryId: string
  text: string
  agent: string
  file: string
  isPersonal: boolean
}

/** Every session is told a rule, so an essay is cut. */
const MAX_LENGTH = 600

/** They are read at each call and never cached, so they follow every edit. */
export async function readAgentsNotes(clone: Clone): Promise<AgentsNote[]> {
  const roots = worktreeRoots(clone.repo)
  const notes: AgentsNote[] = []
  for (const { name: agent, label, ownMemory } of HARNESSES) {
    try {
      for (const entry of (await ownMemory?.())?.({ roots, env: process.env, redact: clone.redact }) ?? []) {
        const text = clip(clone.redact(oneLine(relativeText(entry.text, roots))), MAX_LENGTH)
        const [id, entryId] = [derivedId('rule', bareWords(text)), derivedId('note', agent, entry.key)]
        notes.push({ id, entryId, text, agent, file: entry.path.replace(homedir(), '~'), isPersonal: entry.isPersonal })
      }
    } catch (error) {
      addWarning(`${label}'s own memory was skipped: ${messageOf(error)}`)
    }
  }
  // Where two agents noted the same, one that calls it personal decides.
  return uniqueBy(notes, ({ id }) => id).map((note) => ({
    ...note,
    isPersonal: notes.some(({ id, isPersonal }) => isPersonal && id === note.id),
  }))
}
