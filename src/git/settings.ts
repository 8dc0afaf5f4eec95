import { resolve } from 'node:path'
import type { Repo } from './repo.ts'
import { fieldsOf, git, runGit, tryGit } from './run.ts'

/** Git's configuration. Section and variable names are in lower case, as git lists them. */
export type GitSettings = ReadonlyMap<string, readonly string[]>

export function readSettings(repo: Repo): GitSettings {
  const settings = new Map<string, string[]>()
  for (const field of fieldsOf(git(repo, ['config', '--list', '-z']))) {
    const [key = '', ...lines] = field.split('\n')
    // A key with no value at all is git's way to say true.
    settings.set(key, [...(settings.get(key) ?? []), lines.length > 0 ? lines.join('\n') : 'true'])
  }
  return settings
}

export const setting = (settings: GitSettings, key: string): string | undefined => settings.get(key)?.at(-1)

export const isEnabled = (settings: GitSettings, key: string): boolean =>
  /^(true|yes|on|[1-9]\d*)$/i.test(setting(settings, key) ?? '')

export function setSetting(repo: Repo, key: string, value: string): void {
  git(repo, ['config', '--local', '--replace-all', '--', key, value])
}

/** A key that is not set is no error. */
export function unsetSetting(repo: Repo, key: string): void {
  runGit(repo, ['config', '--local', '--unset-all', '--', key])
}

/** The value in this clone's own config file. */
export const localSetting = (repo: Repo, key: string): string | undefined =>
  tryGit(repo, ['config', '--local', '--get', '--', key])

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

/** Where git looks for this work tree's hooks. */
export const hooksFolder = (repo: Repo): string => resolve(repo.root, git(repo, ['rev-parse', '--git-path', 'hooks']))

export const signsCommits = (settings: GitSettings): boolean => isEnabled(settings, 'commit.gpgsign')
