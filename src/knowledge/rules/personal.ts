import { existsSync, realpathSync } from 'node:fs'
import * as z from 'zod/mini'
import { personalRulesPath } from '../../config/find-files.ts'
import { usualRemote } from '../../git/remote.ts'
import { setting } from '../../git/settings.ts'
import type { Clone } from '../../memory/clone.ts'
import { Identifier, Line, Time } from '../../memory/fields.ts'
import { messageOf } from '../../util/errors.ts'
import { readSavedText, writeAtomically } from '../../util/files.ts'
import { withLock } from '../../util/lock.ts'
import { parseJson } from '../../util/text.ts'
import { addWarning } from '../../util/warnings.ts'
import { type Rule, ruleOfLine, Settled } from './rule.ts'

/** One person's rules and dismissals. They are in the user's config folder, so no push can reach them. */

const PersonalEntry = z.object({
  id: Identifier,
  time: Time,
  /** An entry with no text is a dismissal. */
  text: z.optional(Line),
  /** The names of the one project that it holds in. */
  project: z.optional(z.array(z.string())),
  settles: z.optional(Settled),
})
export type PersonalEntry = z.infer<typeof PersonalEntry>

/** Another clone of the project has the same remote, by whichever protocol. One with no remote is known by its folder. */
export function projectNames({ repo, settings }: Clone): string[] {
  const url = setting(settings, `remote.${usualRemote(settings)}.url`)
  const remote = url?.replace(/^\w+:\/\/|[^/@]*@|(\.git)?\/*$/g, '').replace(/:(\d+\/)?/, '/')
  return [repo.commonDir, ...(remote ? [remote.toLowerCase()] : [])]
}

const readLines = (path: string) => (readSavedText(path, path) ?? '').split('\n')

function readEntries(path: string): PersonalEntry[] {
  try {
    return readLines(path).flatMap((line, at) => {
      if (!line.trim()) return []
      const { data } = PersonalEntry.safeParse(parseJson(line))
      if (!data) addWarning(`Skipped line ${at + 1} of ${path}: it is malformed.`)
      return data ?? []
    })
  } catch (error) {
    addWarning(`Your personal rules were skipped: ${messageOf(error)}`)
    return []
  }
}

/** Those that hold in this project, oldest first. */
export function readPersonal(clone: Clone): { rules: Rule[]; dismissed: Settled[] } {
  const { name: author, email } = clone.person
  const entries = readEntries(personalRulesPath()).filter(
    ({ project }) => !project || projectNames(clone).some((name) => project.includes(name)),
  )
  return {
    rules: entries.flatMap(({ id, time, text, project, settles }) =>
      text
        ? { id, ...ruleOfLine(text), scope: 'personal' as const, author, email, time, settles, everywhere: !project }
        : [],
    ),
    dismissed: entries.flatMap(({ text, settles }) => (!text && settles) || []),
  }
}

const LOCK_WAIT_MS = 5000

/** Every other line stays as it is, even one that cannot be read. */
export async function changePersonal(added: readonly PersonalEntry[], removed: readonly string[]): Promise<void> {
  if (added.length + removed.length === 0) return
  const named = personalRulesPath()
  // People keep their config folder's files as links into a repository of dotfiles.
  const path = existsSync(named) ? realpathSync(named) : named
  await withLock(`${named}.lock`, LOCK_WAIT_MS, async () => {
    const kept = readLines(path).filter(
      (line) => line.trim() && !removed.includes(PersonalEntry.safeParse(parseJson(line)).data?.id ?? ''),
    )
    const lines = [...kept, ...added.map((entry) => JSON.stringify(entry))]
    writeAtomically(path, lines.map((line) => `${line}\n`).join(''), { durable: true, mode: 0o600 })
  })
}
