import * as z from 'zod/mini'
import { UsageError } from '../util/errors.ts'
import { didYouMean } from '../util/suggest.ts'
import { addWarning } from '../util/warnings.ts'
import type { Tool } from './tool.ts'

/** What Gemini CLI, Antigravity and Kiro add to every tool for their own use, and pass on to the server. */
const AGENTS_OWN = /^(wait_?for_?previous(tools)?|tool(Action|Summary)|_.*)$/i

/**
 * A call's arguments as the tool declares them. Models send null for an argument that they leave out.
 * An unknown one is an error if it may be a declared one misspelt, and is otherwise ignored with a warning.
 */
export function argumentsFor({ name, schema }: Tool, given: Record<string, unknown>): Record<string, unknown> {
  const sent = Object.entries(given).filter(([key, value]) => value !== null && !AGENTS_OWN.test(key))
  const declared = Object.fromEntries(sent.filter(([key]) => Object.hasOwn(schema.shape, key)))
  const unknown = sent.map(([key]) => key).filter((key) => !Object.hasOwn(declared, key))
  const unused = Object.keys(schema.shape).filter((key) => !Object.hasOwn(declared, key))

  const { data, error } = schema.safeParse(declared)
  const suggestions = unknown.flatMap((key) => didYouMean(key, unused) ?? [])
  const complaints = unknown.map((key) => `${name} has no argument "${key}".`)
  if (error || suggestions.length > 0) {
    throw new UsageError([...complaints, ...suggestions, ...(error ? [z.prettifyError(error)] : [])].join('\n'))
  }
  for (const complaint of complaints) addWarning(`${complaint} It was ignored.`)
  return data
}
