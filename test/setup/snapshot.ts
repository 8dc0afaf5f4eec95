import fs from 'node:fs'
import { join } from 'node:path'

const GIT_STATE = /^\.git\/(?!config$|info\b|hooks\b)/

/** Every file, folder, link and mode of a project, with git's settings and hooks but not its data. */
export function snapshot(place) {
  const describe = (path) => {
    const stats = fs.lstatSync(path)
    if (stats.isSymbolicLink()) return `-> ${fs.readlinkSync(path)}`
    return stats.isFile() ? `${stats.mode.toString(8)} ${fs.readFileSync(path, 'latin1')}` : 'folder'
  }
  const names = fs.readdirSync(place.dir, { recursive: true }).filter((name) => !GIT_STATE.test(name))
  return Object.fromEntries(names.map((name) => [name, describe(join(place.dir, name))]))
}

export const LOCAL = '.claude/settings.local.json'
export const SKILL = '.claude/skills/recover/SKILL.md'
