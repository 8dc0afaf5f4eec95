import { join } from 'node:path'
import { parse } from 'smol-toml'
import { readText } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import type { Env } from '../harness.ts'
import { type Fields, fieldsOf, listOf } from '../shared/fields.ts'
import { readAgentSettings } from '../shared/installables.ts'
import { spellingsOf } from '../shared/places.ts'
import { namesPlugin } from '../shared/plugin.ts'
import { AGENT, codexHome } from './names.ts'

function userConfig(env: Env): Fields {
  try {
    return parse(readText(join(codexHome(env), 'config.toml')) ?? '')
  } catch {
    return {}
  }
}

export const enabledPlugins = (env: Env): string[] =>
  Object.entries(fieldsOf(userConfig(env).plugins)).flatMap(([id, plugin]) =>
    fieldsOf(plugin).enabled === false ? [] : id,
  )

/** Codex approves a definition, by the hash of its compact JSON with sorted keys. Only this system's command counts. */
function approvalHash(event_name: string, matcher: unknown, { commandWindows, ...handler }: Fields): string {
  const command = (process.platform === 'win32' && commandWindows) || handler.command
  const hook = { async: false, ...handler, command }
  const keys = ['event_name', 'hooks', 'matcher', ...Object.keys(hook)].sort()
  return `sha256:${hashOf(JSON.stringify({ event_name, hooks: [hook], matcher }, keys))}`
}

/** What the user has allowed in Codex's two dialogs. */
export function trustOf(root: string, env: Env) {
  const config = userConfig(env)
  const approvals = fieldsOf(fieldsOf(config.hooks).state)

  /** Whether Baton's hook for this event is approved, as it stands in this file. */
  function approves(file: string, eventName: string): boolean {
    const event = eventName.replace(/\B[A-Z]/g, '_$&').toLowerCase()
    const groups = listOf(fieldsOf(readAgentSettings(file).hooks)[eventName]).map(fieldsOf)
    return groups.some(({ hooks, matcher }, groupIndex) =>
      listOf(hooks)
        .map(fieldsOf)
        .some(
          (handler, index) =>
            String(handler.command).includes(`baton hook ${AGENT} `) &&
            spellingsOf([file])
              .map((path) => fieldsOf(approvals[`${path}:${event}:${groupIndex}:${index}`]))
              .some((saved) => saved.enabled !== false && saved.trusted_hash === approvalHash(event, matcher, handler)),
        ),
    )
  }

  const projects = fieldsOf(config.projects)
  const ofProject = spellingsOf([root]).some((folder) => fieldsOf(projects[folder]).trust_level === 'trusted')
  return { ofProject, ofPlugin: namesPlugin(Object.keys(approvals)), approves }
}
