import * as z from 'zod/mini'
import type { Clone } from '../memory/clone.ts'
import type { NamedSession } from '../sessions/current.ts'

/** What one call works with. The clone is opened for it, so a change of config or branch is seen at once. */
export interface Call {
  clone: Clone
  session?: NamedSession
}

type Shape = z.core.$ZodShape

interface Declaration<Input extends Shape> {
  name: string
  description: string
  input: Input
  /** It records nothing, so it may be called again for the next page. */
  reads?: boolean
  run(input: z.infer<z.ZodMiniObject<Input>>, call: Call): Promise<string>
}

export interface Tool extends Omit<Declaration<Shape>, 'input' | 'run'> {
  schema: z.ZodMiniObject
  run(input: unknown, call: Call): Promise<string>
}

export const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description))

export const text = (description: string) => described(z.string().check(z.minLength(1)), description)
export const optionalText = (description: string) => described(z.optional(z.string()), description)
export const flag = (description: string) => described(z.optional(z.boolean()), description)

export const OFFSET = {
  offset: described(z.optional(z.int().check(z.gte(0))), 'Where to go on after a result that was cut'),
}

export const FILTERS = {
  since: optionalText('A date (2026-03-01), an age (3d), today or yesterday'),
  author: optionalText('Part of a name or address'),
  agent: optionalText("An agent's name, as list_sessions shows it"),
  limit: described(z.optional(z.int().check(z.gte(1))), 'At most this many'),
}

export function tool<Input extends Shape>({ input, run, ...rest }: Declaration<Input>): Tool {
  return {
    ...rest,
    schema: z.strictObject({ ...input, ...(rest.reads ? OFFSET : {}) }),
    run: (given, call) => run(z.object(input).parse(given), call),
  }
}
