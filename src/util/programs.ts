import { delimiter, dirname, join, resolve } from 'node:path'
import which from 'which'
import { readText } from './files.ts'

/** The file that a shell would run for this name. One in the current folder counts only if PATH names that folder. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const path = env.PATH ?? ''
  const folders = path.split(delimiter).flatMap((folder) => (folder ? resolve(folder) : []))
  // On Windows `which` looks in the current folder first, where a repository could have put anything.
  const found = which.sync(name, { path, pathExt: env.PATHEXT, all: true, nothrow: true })
  return found?.find((file) => folders.includes(resolve(dirname(file))))
}

/** The file that a `.cmd` of npm, pnpm or Yarn passes its arguments to, relative to its own folder. */
const TARGET = /"%(?:dp0%|~dp0)\\([^"]+)"\s+%\*/

/**
 * What to spawn for a program. On Windows a package manager installs it as a `.cmd` file, which only cmd.exe runs,
 * and cmd.exe would read a prompt as commands. So the file that it points to is run instead.
 */
export function withoutShim(
  program: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv = process.env,
): [string, string[]] {
  const found = /\.cmd$/i.test(program) ? program : findProgram(program, env)
  const target = found && /\.cmd$/i.test(found) && TARGET.exec(readText(found) ?? '')?.[1]
  if (!target) return [program, [...args]]
  const path = join(dirname(found), ...target.split('\\'))
  return /\.exe$/i.test(path) ? [path, [...args]] : [process.execPath, [path, ...args]]
}
