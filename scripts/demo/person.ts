import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { styleText } from 'node:util'
import { writeAtomically } from '../../src/util/files.ts'

const bold = (text: string) => (process.stdout.isTTY ? styleText('bold', text) : text)

export const narrate = (text: string): void => console.log(bold(`\n# ${text}`))

/** Runs a story in a throwaway folder. It is given that folder, and a PATH that has the built `baton`. */
export async function inDemoFolder(story: (folder: string, path: string) => void | Promise<void>): Promise<void> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'baton-demo-')))
  const bin = join(folder, 'bin')
  mkdirSync(bin)
  for (const name of ['baton', 'git-baton']) symlinkSync(resolve('dist/cli.js'), join(bin, name))
  try {
    await story(folder, [bin, process.env.PATH].join(delimiter))
  } finally {
    // A background worker may still be writing.
    rmSync(folder, { recursive: true, force: true, maxRetries: 20, retryDelay: 200 })
  }
}

/** Someone with a home and a clone of their own inside the demo's folder. */
export class Person {
  readonly clone: string
  readonly env: NodeJS.ProcessEnv

  constructor(
    readonly name: string,
    folder: string,
    path: string,
  ) {
    this.clone = join(folder, name, 'shop')
    this.env = { HOME: join(folder, name), PATH: path, GIT_CONFIG_NOSYSTEM: '1' }
    mkdirSync(this.clone, { recursive: true })
    const settings = `[user]\nname = ${name}\nemail = ${name.toLowerCase()}@example.com\n[init]\ndefaultBranch = main\n`
    writeAtomically(join(folder, name, '.gitconfig'), settings)
  }

  run(command: string, env: NodeJS.ProcessEnv = {}, input = ''): string {
    const options = { cwd: this.clone, env: { ...this.env, ...env }, input, encoding: 'utf8' } as const
    return execFileSync('sh', ['-c', `${command} 2>&1`], options)
  }

  /** Runs a command in view. The demo fails unless the output holds `expected`. */
  show(command: string, expected = '', env: NodeJS.ProcessEnv = {}): void {
    console.log(`${this.name.toLowerCase()}$ ${command}`)
    display(this.run(command, env), expected)
  }
}

export function display(output: string, expected: string): void {
  if (output.trim()) console.log(output.trimEnd())
  if (!output.includes(expected)) throw new Error(`The output should have held "${expected}".`)
}

/** Stands in for Claude Code: it writes the same transcript and fires the same hooks, from a script. */
export class ScriptedSession {
  private readonly id = randomUUID()
  private readonly transcript: string
  private readonly branch: string
  private parentUuid: string | null = null
  readonly env = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: this.id, CLAUDE_PID: '1' }

  constructor(private readonly person: Person) {
    this.branch = person.run('git branch --show-current').trim()
    const project = person.clone.replace(/[^a-zA-Z0-9]/g, '-')
    this.transcript = join(person.env.HOME ?? '', '.claude', 'projects', project, `${this.id}.jsonl`)
    mkdirSync(dirname(this.transcript), { recursive: true })
  }

  private append(type: string, content: unknown): void {
    const uuid = randomUUID()
    const where = {
      sessionId: this.id,
      cwd: this.person.clone,
      gitBranch: this.branch,
      timestamp: new Date().toISOString(),
    }
    const record = { parentUuid: this.parentUuid, type, message: { role: type, content }, uuid, ...where }
    appendFileSync(this.transcript, `${JSON.stringify(record)}\n`)
    this.parentUuid = uuid
  }

  private tool(name: string, input: object, result: string): void {
    const id = randomUUID()
    this.append('assistant', [{ type: 'tool_use', id, name, input }])
    this.append('user', [{ type: 'tool_result', tool_use_id: id, content: result }])
  }

  prompt(text: string): void {
    console.log(`  ${this.person.name}: ${text}`)
    this.append('user', text)
  }

  reply(text: string): void {
    console.log(`  Agent: ${text}`)
    this.append('assistant', [{ type: 'text', text }])
  }

  commit(file: string, content: string, message: string): void {
    console.log(`  Agent writes ${file} and commits it.`)
    const file_path = join(this.person.clone, file)
    writeAtomically(file_path, content)
    this.tool('Write', { file_path, content }, 'File created')
    const command = `git add ${file} && git commit -m "${message}"`
    this.tool('Bash', { command }, this.person.run(command, this.env))
  }

  /** Returns the context that the hook gives the model. */
  hook(event: string, fields: object): string {
    const payload = { session_id: this.id, transcript_path: this.transcript, cwd: this.person.clone, ...fields }
    const printed = this.person.run(`git-baton hook claude-code ${event}`, this.env, JSON.stringify(payload))
    return printed ? JSON.parse(printed).hookSpecificOutput.additionalContext : ''
  }
}
