import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../git/repo.ts'
import { blockIn, blockOf } from '../knowledge/rules/block.ts'
import { INSTRUCTION_FILES, standsIn } from '../knowledge/rules/instruction-files.ts'
import { lineOfRule, type Rule } from '../knowledge/rules/rule.ts'
import { surveyRules } from '../knowledge/rules/survey.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { uniqueBy } from '../util/collections.ts'
import { notTextError } from '../util/encoding.ts'
import { explain, UserError } from '../util/errors.ts'
import { readBytes, readText, writeAtomically } from '../util/files.ts'
import { assertWithin } from '../util/limits.ts'
import { isInside } from '../util/roots.ts'
import { plural } from '../util/text.ts'
import { appendLines, lineEndOf, savedText } from './files/saved-text.ts'

export interface Exported {
  /** From the top of the repository. */
  file: string
  rules: number
  /** Whether the file was, or with `check` would be, changed. */
  changed: boolean
}

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile()

/** Those of the usual files that have a block already. */
const filesWithBlock = ({ root }: Repo): string[] =>
  INSTRUCTION_FILES.filter((name) => isFile(join(root, name)) && readText(join(root, name))?.includes('baton:rules:'))

function usualFiles(repo: Repo): string[] {
  const kept = filesWithBlock(repo)
  if (kept.length > 0) return kept
  return [INSTRUCTION_FILES.find((name) => existsSync(join(repo.root, name))) ?? INSTRUCTION_FILES[0]]
}

/** CLAUDE.md is often a link to AGENTS.md. A committed link could also lead anywhere else. */
function realPathOf({ root }: Repo, file: string): string {
  const path = join(root, file)
  if (!lstatSync(path, { throwIfNoEntry: false })) return path
  if (!isFile(path)) throw new UserError(`${file} is not an ordinary file.`)
  const real = realpathSync(path)
  if (!isInside(root, real) || isInside(join(root, '.git'), real))
    throw new UserError(`${file} leads outside the work tree, so it is not written.`)
  assertWithin('artifactBytes', statSync(real).size, file)
  return real
}

function planExport(repo: Repo, file: string, all: readonly Rule[]) {
  const path = realPathOf(repo, file)
  const saved = savedText(readBytes(path) ?? Buffer.alloc(0))
  if (!saved) throw notTextError(file)
  const { text } = saved
  const span = blockIn(text, file)
  const [before, after] = span ? [text.slice(0, span[0]), text.slice(span[1])] : [text, '']
  const isWrittenByHand = standsIn(() => before + after)
  const rules = all.filter((rule) => !isWrittenByHand(rule.text))
  const block = blockOf(rules)
  const gap = text.trim() === '' || /\n\r?\n$/.test(text) ? '' : '\n'
  const appended = rules.length > 0 ? appendLines(text, `${gap}${block}\n`) : text
  const next = span ? before + block.replaceAll('\n', lineEndOf(text)) + after : appended
  if (next !== text && !blockIn(next, file))
    throw new UserError(`${file} ends inside a code block or a comment. Close it, and export again.`)
  return { path, bytes: saved.encode(next), exported: { file, rules: rules.length, changed: next !== text } }
}

/** Writes the team's rules, and never anyone's own. With `check` it only says what it would do. */
export async function exportRules(clone: Clone, files: readonly string[], { check = false } = {}): Promise<Exported[]> {
  const { rules, reversals } = surveyRules(clone, await readMemory(clone))
  // Only its author's reversal ends a rule for everyone.
  const holds = ({ id, email }: Rule) => reversals.get(id)?.email.toLowerCase() !== email.toLowerCase()
  const teams = uniqueBy(
    rules.filter((rule) => rule.scope === 'team' && holds(rule)),
    lineOfRule,
  )
  const plans = (files.length > 0 ? files : usualFiles(clone.repo)).map((file) => planExport(clone.repo, file, teams))
  for (const { path, bytes, exported } of uniqueBy(plans, ({ path }) => path)) {
    if (exported.changed && !check)
      writeAtomically(path, bytes, { mode: statSync(path, { throwIfNoEntry: false })?.mode })
  }
  return plans.map(({ exported }) => exported)
}

export const describeExported = (exported: readonly Exported[]): string =>
  exported
    .map(({ file, rules, changed }) =>
      changed
        ? `Wrote ${plural(rules, 'rule')} to ${file}. Commit it to share them.`
        : `${file} is up to date, with ${plural(rules, 'rule')} from Baton.`,
    )
    .join('\n')

/** For what a check found. It is empty if every file is up to date. */
export function describeStale(checked: readonly Exported[]): string {
  const stale = checked.flatMap(({ file, changed }) => (changed ? file : []))
  return stale.length > 0 ? `The rules in ${stale.join(' and ')} are out of date: baton rules export` : ''
}

/** The work tree is never changed unasked, so after a verdict its block can only be pointed out. */
export async function noteOnStaleBlocks(clone: Clone): Promise<string> {
  const files = filesWithBlock(clone.repo)
  return files.length > 0 ? exportRules(clone, files, { check: true }).then(describeStale, explain) : ''
}
