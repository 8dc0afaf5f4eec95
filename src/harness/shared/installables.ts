import { existsSync } from 'node:fs'
import { parse } from 'jsonc-parser'
import { readText } from '../../util/files.ts'
import { findProgram } from '../../util/programs.ts'
import { type Env, HOOK_EVENTS, type HookEvent, type Installable, type Scope, type Skill } from '../harness.ts'
import { type Fields, fieldsOf } from './fields.ts'
import { hookAttempt, MCP_NAME, mcpServer } from './invocation.ts'
import { jsonFile } from './plugin.ts'
import { skillFile } from './skill-file.ts'

export const isInstalled = (programs: readonly string[], folders: readonly string[], env: Env): boolean =>
  programs.some((program) => findProgram(program, env)) || folders.some(existsSync)

/** An agent's own settings, which may hold comments. Empty if they cannot be read. */
export function readAgentSettings(path: string): Fields {
  try {
    return fieldsOf(parse(readText(path) ?? ''))
  } catch {
    return {}
  }
}

export interface HookDeclaration {
  agent: string
  /** The agent's own name for each event that it has. */
  events: Partial<Record<HookEvent, string>>
  /** The pattern of the tools that read or edit a file, which the `file` hook has as its `matcher`. */
  fileTools?: string
  /** The command by which its plugin tells the user that the program is missing. */
  whenMissing?: string
}

/** An agent's hooks. Each `command` is POSIX shell, and always succeeds. */
export const hooksOf = ({ agent, events, fileTools, whenMissing }: HookDeclaration, scope: Scope) =>
  HOOK_EVENTS.flatMap((event) => {
    const name = events[event]
    const matching = event === 'file' ? { matcher: fileTools } : {}
    const otherwise = (scope === 'plugin' && event === 'session-start' && whenMissing) || 'true'
    return name ? [{ event, name, command: `${hookAttempt(agent, event, scope)} || ${otherwise}`, matching }] : []
  })

/** Adds one handler to the list at `hooks.<name>`, beside the user's own. */
export const hookItem = (
  path: string,
  { event, name }: { event: HookEvent; name: string },
  value: unknown,
): Installable => ({
  kind: 'json-item',
  path,
  // Sessions are captured without the file hook, so `doctor` only warns of a set-up that is older than it.
  purpose: event === 'file' ? 'file recall' : 'hooks',
  at: ['hooks', name],
  value,
})

/** A file of hooks that is Baton's alone. */
export const hookFile = (path: string, value: unknown): Installable => jsonFile(path, 'hooks', value)

export const mcpServerIn = (path: string, scope: Scope): Installable => ({
  kind: 'json-key',
  path,
  purpose: 'MCP server',
  at: ['mcpServers', MCP_NAME],
  value: mcpServer(scope),
})

/** Several agents read `.agents/skills`, and most of them do not fill in `$ARGUMENTS`. */
export const skillsIn = (skills: readonly Skill[], folder = '.agents'): Installable[] =>
  skills.map((skill) => {
    const body = skill.instructions.replaceAll('$ARGUMENTS', '<arguments>').trim()
    const legend = "`<arguments>` stands for what the user wrote after this skill's name, which may be nothing."
    return {
      kind: 'file',
      path: `${folder}/skills/${skill.name}/SKILL.md`,
      purpose: `${skill.name} skill`,
      content: skillFile(skill, body.includes('<arguments>') ? `${body}\n\n${legend}` : body),
    }
  })
