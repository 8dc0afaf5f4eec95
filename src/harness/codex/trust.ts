import { join } from 'node:path'
import { parse } from 'smol-toml'
import { readText } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import type { Env } from '../harness.ts'
import { type Fields, fieldsOf, listOf } from '../shared/fields.ts'
import { readAgentSettings } from '../shared/installables.ts'
import { spellingsOf } from '../shared/places.ts'
import { codexHome } from './names.ts'

export const HOOKS_FILE = '.codex/hooks.json'

function userConfig(env: Env): Fields {
  try {
    return parse(readText(join(codexHome(env), 'config.toml')) ?? '')
  } catch {
    return {}
  }
}

/** Codex approves a definition, by the hash of its compact JSON with sorted keys. */
function approvalHash(event_name: string, matcher: unknown, handler: Fields): string {
  const hook = { async: false, ...handler }
  const keys = ['event_name', 'hooks', 'matcher', ...Object.keys(hook)].sort()
  return `sha256:${hashOf(JSON.stringify({ event_name, hooks: [hook], matcher }, keys))}`
}

/** What the user has allowed in Codex's two dialogs. */
export function trustOf(root: string, env: Env) {
  const config = userConfig(env)
  const roots = spellingsOf([root])
  const approvals = fieldsOf(fieldsOf(config.hooks).state)
  const installed = fieldsOf(readAgentSettings(join(root, HOOKS_FILE)).hooks)

  function approves(eventName: string, command: string): boolean {
    const event = eventName.replace(/\B[A-Z]/g, '_$&').toLowerCase()
    return listOf(installed[eventName]).some((group, groupIndex) =>
      listOf(fieldsOf(group).hooks)
        .map(fieldsOf)
        .some(
          (handler, index) =>
            handler.command === command &&
            roots
              .map((folder) => fieldsOf(approvals[`${join(folder, HOOKS_FILE)}:${event}:${groupIndex}:${index}`]))
              .some(
                (saved) =>
                  saved.enabled !== false &&
                  saved.trusted_hash === approvalHash(event, fieldsOf(group).matcher, handler),
              ),
        ),
    )
  }

  const ofProject = roots.some((folder) => fieldsOf(fieldsOf(config.projects)[folder]).trust_level === 'trusted')
  return { ofProject, approves }
}
