import ignore from 'ignore'
import { pathInRepo, type Repo } from '../../git/repo.ts'
import { isUnder } from '../../memory/paths.ts'
import type { Rule } from './rule.ts'

/** A path with a star is a pattern as in .gitignore. Any other is taken as it is, since folders may be named `[id]`. */
function covers(path: string, file: string): boolean {
  if (!path.includes('*')) return isUnder(file, path)
  return ignore.default.isPathValid(file) && ignore.default().add(path).ignores(file)
}

/** The rules that are tied to any of these files, which are named from the top of the repository. */
export const rulesTiedTo = (rules: readonly Rule[], files: readonly string[]): Rule[] =>
  rules.filter(({ paths }) => paths.some((path) => files.some((file) => covers(path, file))))

/** A pattern is taken as it is, as in a .gitignore at the top of the repository. */
export const pathOfRule = (repo: Repo, folder: string, typed: string): string =>
  typed.includes('*') ? typed : pathInRepo(repo, folder, typed)
