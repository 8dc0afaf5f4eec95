import { resolve } from 'node:path'
import type { Repo } from './repo.ts'
import { fieldsOf, git, tryGit } from './run.ts'

/** Where git looks for this work tree's hooks. */
export const hooksFolder = (repo: Repo): string => resolve(repo.root, git(repo, ['rev-parse', '--git-path', 'hooks']))

/** A key with many values, in this clone's own config file. */

export const hasValue = (repo: Repo, key: string, value: string): boolean =>
  fieldsOf(tryGit(repo, ['config', '--local', '-z', '--get-all', '--', key]) ?? '').includes(value)

/** Returns whether it was missing. */
export function addValue(repo: Repo, key: string, value: string): boolean {
  if (hasValue(repo, key, value)) return false
  git(repo, ['config', '--local', '--add', '--', key, value])
  return true
}

/** Returns whether it was there. */
export const removeValue = (repo: Repo, key: string, value: string): boolean =>
  tryGit(repo, ['config', '--local', '--unset-all', '--', key, `^${value.replace(/[.*]/g, '\\$&')}$`]) !== undefined
