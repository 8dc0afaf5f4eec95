import * as z from 'zod/mini'
import { UserError } from '../util/errors.ts'
import { didYouMean } from '../util/suggest.ts'
import { oneLine } from '../util/text.ts'
import { parseYaml } from '../util/yaml.ts'

/** What a team's workflow files share: schemas whose messages complete a sentence, and faults that name their line. */

export const matching = (pattern: RegExp, expected: string) => z.string(expected).check(z.regex(pattern, expected))
export const listOf = <Item extends z.ZodMiniType>(item: Item) => z.array(item, 'must be a list')
/** A key with nothing after its colon counts as empty. */
export const orBlank = <Schema extends z.ZodMiniType>(schema: Schema, blank: object) =>
  z.pipe(
    z.transform((value: unknown): unknown => value || blank),
    schema,
  )
export const fields = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.strictObject(shape, 'must be a mapping')
export const nonEmpty = z.minLength(1, 'must not be empty')

export const Text = z.string('must be text')
export const Switch = z.stringbool('must be true or false')

export type Fault = (path: readonly PropertyKey[], message: string, hint?: string) => UserError

function shapeFault(issues: readonly z.core.$ZodIssue[], knownKeys: readonly string[], fault: Fault): UserError {
  // A mistyped key also shows as a missing one, and the typo is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  const path = issue?.path ?? []
  if (issue?.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys
    const others = [...new Set(knownKeys)].filter((name) => name !== key)
    return fault([...path, key], `"${key}" is not a key that belongs here`, didYouMean(key, others))
  }
  const key = path.findLast((step) => typeof step === 'string')
  const subject = key ? `${typeof path.at(-1) === 'number' ? 'each of ' : ''}"${key}"` : 'the file'
  return fault(path, `${subject} ${issue?.input === undefined ? 'is missing' : issue.message}`)
}

/** The file's content, and a way to report a fault in it. A mistyped key is matched against `knownKeys`. */
export function parseShaped<File>(
  text: string,
  source: string,
  schema: z.ZodMiniType<File>,
  knownKeys: readonly string[],
): { file: File; fault: Fault } {
  // Unlike a pattern in the config, nothing in these files needs a no-break space.
  const { value, lineOf } = parseYaml(text.replaceAll('\u00a0', ' '), source, 'failsafe')
  const fault: Fault = (path, message, hint) =>
    new UserError(`${source}, line ${lineOf(path)}: ${oneLine(message)}.`, { hint })
  const { success, data, error } = schema.safeParse(value, { reportInput: true })
  if (!success) throw shapeFault(error.issues, knownKeys, fault)
  return { file: data, fault }
}
