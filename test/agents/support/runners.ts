import { join } from 'node:path'
import { parse as parseJsonc } from 'jsonc-parser'
import { parse, stringify } from 'smol-toml'
import { anthropic, chatCompletions, gemini, responses } from './wires.ts'

/**
 * How each real agent is pointed at a scripted model. `configure` writes to the scratch HOME and returns
 * the variables to add. `tools` turns a step into the agent's own tool call.
 */

const KEY = 'dummy'

/** Keeps the other keys, which a global set-up or a plugin's installation may have written. */
function writeJson(place, name, value) {
  const path = join(place.home, name)
  place.write(path, JSON.stringify({ ...(place.exists(path) && parseJsonc(place.read(path))), ...value }))
}

const claudeCode = {
  program: 'claude',
  wire: anthropic,
  fullContext: 990_000,
  configure(place, url, { unapproved = false } = {}) {
    // Root is refused --dangerously-skip-permissions.
    const permissions = {
      defaultMode: 'acceptEdits',
      allow: unapproved ? [] : ['Bash', 'Edit', 'Write', 'mcp__baton', 'mcp__plugin_baton_baton'],
    }
    writeJson(place, '.claude/settings.json', { permissions })
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_TMPDIR: place.env.TMPDIR,
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    }
  },
  args: (prompt, { resume, verbose }) => [
    '-p',
    prompt,
    ...(resume ? ['--continue'] : []),
    ...(verbose ? ['--verbose', '--output-format', 'stream-json'] : []),
  ],
  tools: {
    write: ({ path, content }) => ({ name: 'Write', args: { file_path: path, content } }),
    read: ({ path }) => ({ name: 'Read', args: { file_path: path } }),
    shell: ({ command }) => ({ name: 'Bash', args: { command } }),
    mcp: ({ tool, args, ofPlugin }) => ({ name: `mcp__${ofPlugin ? 'plugin_baton_' : ''}baton__${tool}`, args }),
  },
}

const addFilePatch = ({ path, content }) =>
  `*** Begin Patch\n*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`

const codexWith = (model, tools) => ({
  program: 'codex',
  wire: responses,
  fullContext: 990_000,
  configure(place, url) {
    const path = join(place.home, '.codex/config.toml')
    const found = place.exists(path) ? parse(place.read(path)) : {}
    const config = {
      ...found,
      model,
      model_provider: 'mock',
      check_for_update_on_startup: false,
      analytics: { enabled: false },
      features: { plugins: found.features?.plugins ?? false, apps: false, daemon_updates: false },
      model_providers: { mock: { name: 'mock', base_url: `${url}/v1`, wire_api: 'responses', env_key: 'MOCK_KEY' } },
    }
    place.write(path, stringify(config))
    return { MOCK_KEY: KEY }
  },
  args: (prompt, { resume, sandbox = 'danger-full-access', unapproved }) => [
    ...['exec', '--trust'],
    ...(unapproved ? [] : ['--dangerously-bypass-hook-trust']),
    ...(sandbox === 'default' ? [] : ['-s', sandbox]),
    ...(resume ? ['resume', '--last'] : []),
    prompt,
  ],
  tools,
})

/** After ten seconds it would go on without the output. This is the longest wait that it allows. */
const patiently = (cmd) => ({ cmd, yield_time_ms: 30_000 })

const inCode = (tool, input) => ({ name: 'exec', args: `text(await tools.${tool}(${JSON.stringify(input)}))` })

const geminiCli = {
  program: 'gemini',
  wire: gemini,
  fullContext: 900_000,
  configure(place, url) {
    writeJson(place, '.gemini/settings.json', {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      model: { name: 'gemini-2.5-flash' },
    })
    return {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: KEY,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    }
  },
  args: (prompt, { resume }) => ['-p', prompt, '--approval-mode', 'yolo', ...(resume ? ['--resume', 'latest'] : [])],
  tools: {
    write: ({ path, content }) => ({ name: 'write_file', args: { file_path: path, content } }),
    read: ({ path }) => ({ name: 'read_file', args: { file_path: path } }),
    shell: ({ command }) => ({ name: 'run_shell_command', args: { command } }),
    mcp: ({ tool, args }) => ({ name: `mcp_baton_${tool}`, args }),
  },
}

const describedBash = ({ command }) => ({ name: 'bash', args: { command, description: 'Run a command' } })

const opencode = {
  program: 'opencode',
  wire: chatCompletions,
  fullContext: 199_000,
  configure(place, url) {
    const mock = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: KEY },
      models: { m: { limit: { context: 200_000, output: 8000 } } },
    }
    const config = { model: 'mock/m', share: 'disabled', autoupdate: false, enabled_providers: ['mock'] }
    writeJson(place, '.config/opencode/opencode.json', { ...config, provider: { mock } })
    const off = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS']
    return { ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])), npm_config_offline: 'true' }
  },
  // As an argument, a prompt would be stored in quotes.
  promptOnStdin: true,
  args: (_prompt, { resume }) => ['run', ...(resume ? ['--continue'] : [])],
  tools: {
    write: ({ path, content }) => ({ name: 'write', args: { filePath: path, content } }),
    read: ({ path }) => ({ name: 'read', args: { filePath: path } }),
    shell: describedBash,
    mcp: ({ tool, args }) => ({ name: `baton_${tool}`, args }),
  },
}

const copilotCli = {
  program: 'copilot',
  wire: chatCompletions,
  fullContext: 127_000,
  configure(place, url) {
    // --trust-folder cannot be used on a resume.
    writeJson(place, '.copilot/config.json', { trustedFolders: [place.dir] })
    return {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'mock-model',
    }
  },
  args: (prompt, { resume }) => ['--allow-all-tools', '-p', prompt, ...(resume ? ['--continue'] : [])],
  tools: {
    write: ({ path, content }) => ({ name: 'create', args: { path, file_text: content } }),
    read: ({ path }) => ({ name: 'view', args: { path } }),
    shell: describedBash,
    mcp: ({ tool, args }) => ({ name: `baton-${tool}`, args }),
  },
}

export const RUNNERS = {
  'claude-code': claudeCode,
  codex: codexWith('gpt-5.5', {
    write: (step) => ({ name: 'apply_patch', args: addFilePatch(step) }),
    read: ({ path }) => ({ name: 'exec_command', args: patiently(`sed -n 1,80p '${path}'`) }),
    shell: ({ command }) => ({ name: 'exec_command', args: patiently(command) }),
    mcp: ({ tool, args }) => ({ namespace: 'mcp__baton', name: tool, args }),
  }),
  'codex/code-mode': codexWith('gpt-6.2-sol', {
    write: (step) => inCode('apply_patch', addFilePatch(step)),
    read: ({ path }) => inCode('exec_command', patiently(`cat '${path}'`)),
    shell: ({ command }) => inCode('exec_command', patiently(command)),
    mcp: ({ tool, args }) => inCode(`mcp__baton__${tool}`, args),
  }),
  'gemini-cli': geminiCli,
  opencode,
  'copilot-cli': copilotCli,
}
