import { UserError } from '../util/errors.ts'
import { readTextWithin } from '../util/files.ts'
import { parseJson } from '../util/text.ts'
import { type ConfigFile, projectFiles, strayUserFiles, userFiles } from './find-files.ts'
import { isList, KEY_NAMES, type KeyName } from './keys.ts'
import { refuseIfAboutPrivacy } from './misplaced.ts'
import { patternsInText, patternsOf } from './patterns.ts'
import { type Config, type ConfigLayer, resolveConfig, type Setting } from './resolve.ts'

export type Flags = Partial<Record<KeyName, string | undefined>>
type GitValues = ReadonlyMap<string, readonly string[]>

function fromFlags(flags: Flags): Setting[] {
  const given = KEY_NAMES.filter((name) => flags[name] !== undefined)
  return given.map((name) => ({ name, value: flags[name], source: 'flag', place: 'On the command line' }))
}

/** A list is a JSON array. Otherwise commas separate paths, but not patterns, in which they mean something. */
function listFromText(name: KeyName, text: string, place: string): unknown {
  if (name === 'redact.patterns') return patternsInText(text, place)
  const parsed = parseJson(text)
  if (Array.isArray(parsed) && parsed.every((item) => typeof item === 'string')) return parsed
  return text.split(',').map((item) => item.trim())
}

const variableOf = (name: KeyName) => `BATON_${name.replaceAll('.', '_').toUpperCase()}`

function fromEnvironment(env: NodeJS.ProcessEnv): Setting[] {
  const known = ['BATON_DISABLE', ...KEY_NAMES.map(variableOf)]
  for (const variable of Object.keys(env).filter((name) => /^baton_/i.test(name))) {
    // Windows ignores the case of a variable's name, and there `env` finds it under either spelling.
    const isKnown = known.includes(variable.toUpperCase()) && env[variable.toUpperCase()] !== undefined
    if (!isKnown && env[variable]) refuseIfAboutPrivacy(variable, 'In the environment', variableOf('redact.patterns'))
  }
  return KEY_NAMES.flatMap((name): Setting[] => {
    const place = variableOf(name)
    const text = env[place]
    return text
      ? [{ name, value: isList(name) ? listFromText(name, text, place) : text, source: 'environment', place }]
      : []
  })
}

function gitValue(name: KeyName, given: readonly string[], place: string): unknown {
  if (name !== 'redact.patterns') return isList(name) ? given : given.at(-1)
  // Git reports a key that has no value as true.
  if (given.includes('true')) throw new UserError(`${place} needs a pattern. Nothing is stored until it is mended.`)
  return given.flatMap((text) => patternsInText(text, place))
}

/** Git allows no underscore in a name, so `daily_lines` is `dailyLines` or `daily-lines` there. */
function fromGit(values: GitValues): Setting[] {
  const bare = (key: string) => key.replace(/[_-]/g, '').toLowerCase()
  return [...values].flatMap(([key, given]): Setting[] => {
    if (!/^(?:git-)?baton\.|^redact\.patterns?$/.test(key)) return []
    const place = `git config ${key}`
    const name = KEY_NAMES.find((known) => bare(`baton.${known}`) === bare(key))
    if (!name) refuseIfAboutPrivacy(key, 'In git config', 'baton.redact.patterns')
    return name ? [{ name, value: gitValue(name, given, place), source: 'git', place }] : []
  })
}

async function fromFiles(files: readonly ConfigFile[], source: ConfigLayer): Promise<Setting[]> {
  if (files.length === 0) return []
  const { settingsOfFile } = await import('./file.ts')
  return files.flatMap(({ path, shownAs }) => {
    const text = readTextWithin('yamlBytes', path, shownAs)
    if (text === undefined) throw new UserError(`${shownAs} is a link to a file that does not exist.`)
    return settingsOfFile(text, shownAs, source)
  })
}

/** A worker outlives the folder that it was started in, and `process.cwd` then throws. */
function workingFolder(root: string): string {
  try {
    return process.cwd()
  } catch {
    return root
  }
}

interface Project {
  root: string
  git: GitValues
  /** Given the patterns of the checked-out files, any more that the team has committed. */
  morePatterns?(committed: readonly string[]): string[]
}

async function fromProjectFiles({ root, morePatterns }: Project): Promise<Setting[]> {
  const settings = await fromFiles(projectFiles(root, workingFolder(root)), 'committed')
  const name = 'redact.patterns'
  const committed = settings.flatMap((each) => (each.name === name ? patternsOf(each.value, each.place) : []))
  const value = morePatterns?.(committed) ?? []
  return value.length > 0 ? [...settings, { name, value, source: 'committed', place: 'On the main branch' }] : settings
}

/** Outside a repository there is only what the user set. */
export async function loadConfig(project: Project | undefined, flags: Flags): Promise<Config> {
  return resolveConfig([
    ...fromFlags(flags),
    ...fromEnvironment(process.env),
    ...(project ? fromGit(project.git) : []),
    ...(project ? await fromProjectFiles(project) : []),
    ...(await fromFiles(userFiles(), 'user')),
    ...(await fromFiles(strayUserFiles(), 'user')).filter(({ name }) => name === 'redact.patterns'),
  ])
}
