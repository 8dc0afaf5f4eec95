import { homedir } from 'node:os'
import { join } from 'node:path'
import { readTextWithin } from '../util/files.ts'
import { parseJson } from '../util/text.ts'
import { isList, KEY_NAMES, type KeyName } from './keys.ts'
import { type Config, resolveConfig, type Setting, type Source } from './resolve.ts'

export type Flags = Partial<Record<KeyName, string | undefined>>
type GitValues = ReadonlyMap<string, readonly string[]>

function fromFlags(flags: Flags): Setting[] {
  const given = KEY_NAMES.filter((name) => flags[name] !== undefined)
  return given.map((name) => ({ name, value: flags[name], source: 'flag', place: 'On the command line' }))
}

/** A list is a JSON array. Otherwise commas part paths, but not a pattern, where they mean something. */
function listFromText(name: KeyName, text: string): unknown {
  const parsed = parseJson(text)
  if (Array.isArray(parsed) && parsed.every((item) => typeof item === 'string')) return parsed
  return name === 'redact.patterns' ? text : text.split(',').map((item) => item.trim())
}

function fromEnvironment(env: NodeJS.ProcessEnv): Setting[] {
  return KEY_NAMES.flatMap((name): Setting[] => {
    const place = `BATON_${name.replaceAll('.', '_').toUpperCase()}`
    const text = env[place]
    return text ? [{ name, value: isList(name) ? listFromText(name, text) : text, source: 'environment', place }] : []
  })
}

/** Git allows no underscore in a name, so `daily_lines` is `dailyLines` or `daily-lines` there. */
function fromGit(values: GitValues): Setting[] {
  const bare = (key: string) => key.replace(/[_-]/g, '')
  return [...values].flatMap(([key, given]): Setting[] => {
    const name = key.startsWith('baton.') && KEY_NAMES.find((known) => bare(`baton.${known}`) === bare(key))
    return name ? [{ name, value: isList(name) ? given : given.at(-1), source: 'git', place: `git config ${key}` }] : []
  })
}

async function fromFile(path: string, shownAs: string, source: Source): Promise<Setting[]> {
  const text = readTextWithin('yamlBytes', path, shownAs)
  return text === undefined ? [] : (await import('./file.ts')).settingsOfFile(text, shownAs, source)
}

/** Outside a repository there is only what the user set. */
export async function loadConfig(project: { root: string; git: GitValues } | undefined, flags: Flags): Promise<Config> {
  const userFile = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'baton', 'config.yaml')
  return resolveConfig([
    ...fromFlags(flags),
    ...fromEnvironment(process.env),
    ...(project ? fromGit(project.git) : []),
    ...(project ? await fromFile(join(project.root, '.baton.yaml'), '.baton.yaml', 'committed') : []),
    ...(await fromFile(userFile, userFile, 'user')),
  ])
}
