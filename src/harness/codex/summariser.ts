import { join } from 'node:path'
import { parse } from 'smol-toml'
import { ModelError } from '../../conversation/completion.ts'
import { readText } from '../../util/files.ts'
import { parseJson } from '../../util/text.ts'
import type { Env, Summariser } from '../harness.ts'
import { countOf, fieldsOf, stringOf } from '../shared/fields.ts'
import { codexHome } from './names.ts'

const FEATURES = ['hooks', 'shell_tool', 'view_image', 'multi_agent', 'goals', 'sleep_tool', 'apps', 'plugins']

/** No switch turns off every MCP server, and --ignore-user-config would also drop a custom provider. */
function withoutServers(env: Env): string[] {
  const servers = Object.keys(fieldsOf(parse(readText(join(codexHome(env), 'config.toml')) ?? '').mcp_servers))
  return servers.map((name) => `mcp_servers.${name}.enabled=false`)
}

export const summariser: Summariser = {
  smallModel: 'gpt-6-luna',

  command({ system, schema }, model, scratch, env) {
    const [schemaFile, systemFile] = [join(scratch, 'schema.json'), join(scratch, 'system.md')]
    const settings = [
      ...['web_search="disabled"', 'skills.include_instructions=false', 'agents.enabled=false', 'notify=[]'],
      `model_instructions_file=${JSON.stringify(systemFile)}`,
      ...FEATURES.map((feature) => `features.${feature}=false`),
      ...withoutServers(env),
    ]
    return {
      program: 'codex',
      args: [
        // Some tools cannot be taken away, so the sandbox is what keeps them from writing.
        ...['exec', '--ephemeral', '--skip-git-repo-check', '-s', 'read-only', '--json', '-m', model],
        ...settings.flatMap((setting) => ['-c', setting]),
        ...['--output-schema', schemaFile, '-'],
      ],
      files: { [schemaFile]: JSON.stringify(schema), [systemFile]: system },
    }
  },

  completionOf(stdout) {
    const events = stdout.split('\n').map((line) => fieldsOf(parseJson(line)))
    const end = events.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed')
    if (!end) return undefined
    if (end.type === 'turn.failed') throw new ModelError(`codex failed: ${fieldsOf(end.error).message}`)
    const answer = events.map(({ item }) => fieldsOf(item)).findLast(({ type }) => type === 'agent_message')
    const { input_tokens, output_tokens } = fieldsOf(end.usage)
    return {
      text: stringOf(answer?.text) ?? '',
      tokens: { input: countOf(input_tokens), output: countOf(output_tokens) },
    }
  },
}
