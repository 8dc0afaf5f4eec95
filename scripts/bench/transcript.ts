import { appendFileSync, closeSync, mkdirSync, openSync, writeSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Work } from './measure.ts'
import { Prose } from './prose.ts'
import type { Workplace } from './workplace.ts'

/**
 * Writes a Claude Code transcript whose bytes go where real ones' do: about 60% tool results, 20% progress
 * events, 8% tool calls, 7% thinking and 1% words that anyone said.
 */
export class TranscriptWriter {
  private readonly prose = new Prose(7)
  private readonly listing = Array.from(
    { length: 400 },
    () => `\tconst ${this.prose.word()} = "${this.prose.words(5)}"\n`,
  ).join('')
  private records = 0
  private size = 0

  constructor(
    readonly path: string,
    private readonly cwd: string,
  ) {
    mkdirSync(dirname(path), { recursive: true })
  }

  private record(fields: object): string {
    const number = ++this.records
    const timestamp = new Date(Date.UTC(2026, 0, 1) + number * 1000).toISOString()
    const where = { cwd: this.cwd, sessionId: 'large', version: '2.1.358', gitBranch: 'main' }
    return `${JSON.stringify({ parentUuid: `u${number - 1}`, isSidechain: false, ...where, ...fields, uuid: `u${number}`, timestamp })}\n`
  }

  private assistant(block: object): string {
    const usage = { input_tokens: 9, cache_read_input_tokens: 40_000, output_tokens: 300 }
    return this.record({
      message: { id: `msg_${this.records}`, role: 'assistant', content: [block], usage },
      type: 'assistant',
    })
  }

  private code(length: number): string {
    const from = this.prose.below(this.listing.length - length)
    return this.listing.slice(from, from + length)
  }

  private tool(name: string, input: object, shown: string, result: object): string {
    const id = `toolu_${this.records}`
    const progress = () =>
      this.record({ type: 'progress', data: { type: 'bash_progress', output: this.code(700) }, toolUseID: id })
    const content = [{ tool_use_id: id, type: 'tool_result', content: shown }]
    return [
      this.assistant({ type: 'tool_use', id, name, input }),
      progress(),
      progress(),
      this.record({ type: 'user', message: { role: 'user', content }, toolUseResult: result }),
    ].join('')
  }

  private step(): string {
    const file_path = `${this.cwd}/${this.prose.path()}`
    const [read, output] = [this.code(3000), this.code(800)]
    return [
      this.assistant({ type: 'thinking', thinking: this.code(400), signature: 'E'.repeat(1300) }),
      this.assistant({ type: 'text', text: this.prose.sentence('Let me check') }),
      this.tool('Read', { file_path }, read, { type: 'text', file: { filePath: file_path, content: read } }),
      this.tool('Edit', { file_path, old_string: this.code(200), new_string: this.code(300) }, 'Updated.', {
        filePath: file_path,
        originalFile: this.code(8000),
      }),
      this.tool('Bash', { command: `npm test -- ${this.prose.word()}` }, output, { stdout: output, stderr: '' }),
    ].join('')
  }

  private turn(): string {
    const { prose } = this
    const summary = [
      prose.decision(),
      ...Array.from({ length: 5 }, () => `- ${prose.sentence('Added')}`),
      prose.sentence('Next,'),
    ]
    return [
      this.record({ type: 'user', message: { role: 'user', content: prose.sentence('Please change') } }),
      ...Array.from({ length: 4 }, () => this.step()),
      this.assistant({ type: 'text', text: summary.join('\n') }),
    ].join('')
  }

  /** Appends at least one turn, and more until the file has this size. */
  growTo(bytes: number): void {
    const file = openSync(this.path, 'a')
    do this.size += writeSync(file, this.turn())
    while (this.size < bytes)
    closeSync(file)
  }
}

/** Appends a turn, dated now, in which the agent adds this code to the file. */
export function writeEditingSession(path: string, edit: { id: string; cwd: string; file: string; code: string }): void {
  const common = { isSidechain: false, sessionId: edit.id, cwd: edit.cwd, timestamp: new Date().toISOString() }
  const input = { file_path: edit.file, old_string: '', new_string: edit.code }
  const messages = [
    { role: 'user', content: 'Please register the next part of the list' },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'edit', name: 'Edit', input }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'edit', content: 'Updated.' }] },
  ]
  appendFileSync(
    path,
    messages.map((message) => `${JSON.stringify({ ...common, type: message.role, message })}\n`).join(''),
  )
}

// A real transcript has a few damaged lines.
const PARSE_EACH_LINE = `(function read([path, ...rest]) {
  if (path) require('readline').createInterface({ input: require('fs').createReadStream(path) })
    .on('line', (line) => { try { JSON.parse(line) } catch {} })
    .on('close', () => read(rest))
})(process.argv.slice(1))`

/** The least that any reader of these transcripts would do. */
export const parseEachLine = (place: Workplace, paths: readonly string[]): Work => ({
  run: () => place.node(['-e', PARSE_EACH_LINE, ...paths]),
})
