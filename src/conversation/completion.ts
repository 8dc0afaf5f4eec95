import { UserError } from '../util/errors.ts'

/** One question to a model and its answer, whichever API or program carries them. */

export interface Prompt {
  system: string
  text: string
  /** The JSON Schema of the answer. */
  schema: Record<string, unknown>
}

/** As the vendor reported them. Input includes what was read from or written to its cache. */
export interface Tokens {
  input: number
  output: number
}

export interface Completion {
  text: string
  tokens?: Tokens
}

export type Complete = (prompt: Prompt) => Promise<Completion>

export const NO_TOKENS: Tokens = { input: 0, output: 0 }

/** The message is a clause that follows "because". Without `tokens`, what the call cost is unknown. */
export class ModelError extends UserError {
  constructor(
    message: string,
    readonly tokens?: Tokens,
  ) {
    super(message)
  }
}

const BYTES_PER_TOKEN = 3

/** On the high side for English and code, and about right for CJK. It sizes chunks and guards the caps. */
export const estimatedTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)

export const promptTokens = ({ system, text, schema }: Prompt): number =>
  estimatedTokens(system + text + JSON.stringify(schema))
