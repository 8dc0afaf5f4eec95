import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { readText } from './files.ts'

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The file that a shell would run for this name. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const endings = process.platform === 'win32' ? (env.PATHEXT ?? '.EXE;.CMD').split(';') : ['']
  return (env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find(isProgram)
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
