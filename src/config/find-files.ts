/** Which files hold settings. A file that was meant to, under a name that is not read, is reported. */
import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { UserError } from '../util/errors.ts'
import { listFolder, readTextWithin } from '../util/files.ts'
import { isInside } from '../util/roots.ts'

export interface ConfigFile {
  path: string
  shownAs: string
}

const PROJECT_FILE = '.baton.yaml'
const USER_FILE = 'config.yaml'
/** Such as `.baton.json`, `baton.yaml`, `.batonrc`, and the `.baton.yaml.txt` that Notepad saves. */
const PROJECT_FILE_VARIANT =
  /^[._ ]?(?:git-)?baton(?:rc)?(?:[._-]?(?:config|local| ?\(\d\)))? ?(?:\.(?:ya?ml|yam|ymal|jsonc?|toml|ini|conf|txt)){0,2} ?$/i
// The pattern takes a millisecond to compile, which a hook is spared where no other name could match.
const isLikeProjectFile = (name: string) => name.toLowerCase().includes('baton') && PROJECT_FILE_VARIANT.test(name)
const isLikeUserFile = (name: string) =>
  /^\.?(?:config|settings|baton)(?:\.(?:ya?ml|jsonc?|toml|ini|conf|txt)){0,2}$/i.test(name)

/** Letter case does not count, so that a file works on Linux as it did on a Mac. Nor does `.yml`. */
const isSpellingOf = (name: string, proper: string) => name.toLowerCase().replace(/\.yml$/, '.yaml') === proper

function refuseIfItRedacts({ path, shownAs }: ConfigFile, proper: string): void {
  if (!existsSync(path) || !statSync(path).isFile()) return
  if (!/redact\W{1,20}patterns/i.test(readTextWithin('yamlBytes', path, shownAs) ?? '')) return
  throw new UserError(
    `${shownAs} has redact.patterns, but Baton does not read that file. Move them to ${proper}. Nothing is stored until then.`,
  )
}

/** The files in a folder that are read, with the proper spelling first. */
function filesIn(
  folder: string,
  proper: string,
  isSimilar: (name: string) => boolean,
  fileAt: (path: string) => ConfigFile,
): ConfigFile[] {
  const names = listFolder(folder)
  for (const name of names.filter((name) => !isSpellingOf(name, proper) && isSimilar(name)))
    refuseIfItRedacts(fileAt(join(folder, name)), fileAt(join(folder, proper)).shownAs)
  const spellings = names.filter((name) => isSpellingOf(name, proper))
  return spellings.sort((a, b) => Number(b === proper) - Number(a === proper)).map((name) => fileAt(join(folder, name)))
}

export function projectFiles(root: string, workingFolder: string): ConfigFile[] {
  const fileAt = (path: string) => ({ path, shownAs: relative(root, path) })
  const elsewhere = listFolder(join(root, '.baton'))
    .filter(isLikeUserFile)
    .map((name) => join(root, '.baton', name))
  for (let folder = workingFolder; relative(root, folder) !== '' && isInside(root, folder); folder = dirname(folder)) {
    // A nested repository has its own settings.
    if (!existsSync(join(folder, '.git'))) elsewhere.push(join(folder, PROJECT_FILE), join(folder, '.baton.yml'))
  }
  for (const path of elsewhere) refuseIfItRedacts(fileAt(path), `${PROJECT_FILE} at the top of the repository`)
  return filesIn(root, PROJECT_FILE, isLikeProjectFile, fileAt)
}

const asItIs = (path: string) => ({ path, shownAs: path })
export const userFolder = (): string => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'baton')

export const personalRulesPath = (): string => join(userFolder(), 'rules.jsonl')

export const userFiles = (): ConfigFile[] => filesIn(userFolder(), USER_FILE, isLikeUserFile, asItIs)

/** Where else people put a personal file. Its patterns apply, since more redaction is safe, and its other keys do not. */
export function strayUserFiles(): ConfigFile[] {
  const usual = ['.baton.yaml', '.baton.yml', '.baton/config.yaml', '.config/baton.yaml', '.config/baton/config.yaml']
  const paths = usual.map((path) => join(homedir(), path))
  return paths.filter((path) => dirname(path) !== userFolder() && existsSync(path)).map(asItIs)
}
