import * as z from 'zod/mini'
import { didYouMean } from '../../util/suggest.ts'
import { oneLine, plainText } from '../../util/text.ts'
import type { Stage } from '../graph/graph.ts'
import { fields, listOf, nonEmpty, orBlank, parseShaped, Switch, Text } from '../yaml-shape.ts'

export interface RequiredCheck {
  name: string
  /** Without one, any command that is run under the name counts. */
  command?: string
}

/** How to work a stage. It is kept apart from the graph, in which earlier releases refuse any new key. */
export interface Guide {
  questions: string[]
  done: string[]
  /** By the output's name. */
  templates: Map<string, string>
  requiredChecks: RequiredCheck[]
  /** The gate remarks on it if no check was run at all. */
  expectsCheck: boolean
}

const Sentences = orBlank(listOf(z.string('must be text: put a line that has a colon in quotes').check(nonEmpty)), [])

/** A list may mix names with `name: command`, and means the same as a mapping. */
function asMapping(value: unknown): unknown {
  if (!Array.isArray(value) || value.some(Array.isArray)) return value || {}
  return Object.assign({}, ...value.map((item: unknown) => (typeof item === 'string' ? { [item]: '' } : item)))
}

const GuideEntry = fields({
  questions: z.optional(Sentences),
  done: z.optional(Sentences),
  templates: z.optional(orBlank(z.record(Text, Text.check(nonEmpty), 'must map the names of outputs to text'), {})),
  required_checks: z.optional(
    z.pipe(z.transform(asMapping), z.record(Text, Text, 'must be a list of names, or map names to commands')),
  ),
  expects_check: z.optional(Switch),
})

const GuideFile = orBlank(z.record(Text, orBlank(GuideEntry, {}), 'must map the slugs of stages to their guides'), {})

const CHECK_NAME = /^\w[\w:.-]{0,63}$/

/**
 * What the file says of each stage, by slug. `stagesFor` gives the stages that an entry may mean.
 * A fault is reported with the name of its source and its line.
 */
export function parseGuides(
  text: string,
  source: string,
  stagesFor?: (slug: string, outputs: readonly string[]) => readonly Stage[],
): Map<string, Partial<Guide>> {
  const { file, fault } = parseShaped(text, source, GuideFile, Object.keys(GuideEntry.shape))

  function assertKnown(slug: string, templateNames: readonly string[], stages: readonly Stage[]): void {
    const slugs = [...new Set(stages.map((stage) => stage.slug))]
    if (!slugs.includes(slug)) throw fault([slug], `there is no stage "${slug}"`, didYouMean(slug, slugs))
    const outputs = stages.flatMap((stage) => (stage.slug === slug ? stage.outputs.map(({ name }) => name) : []))
    const stray = templateNames.find((name) => !outputs.includes(name))
    if (stray === undefined) return
    const hint = outputs.length > 0 ? `Its outputs are: ${[...new Set(outputs)].join(', ')}` : undefined
    throw fault([slug, 'templates', stray], `the stage ${slug} has no output "${stray}"`, hint)
  }

  function requiredCheck(slug: string, name: string, command: string): RequiredCheck {
    if (CHECK_NAME.test(name)) return { name, command: plainText(command).trim() || undefined }
    const hint = 'Give a name and then its command, as in: tests: npm test'
    throw fault([slug, 'required_checks', name], `"${name}" cannot be the name of a check`, hint)
  }

  return new Map(
    Object.entries(file).map(([slug, entry]) => {
      const templates = Object.entries(entry.templates ?? {})
      const outputs = templates.map(([name]) => name)
      if (stagesFor) assertKnown(slug, outputs, stagesFor(slug, outputs))
      const guide = {
        questions: entry.questions?.map(oneLine),
        done: entry.done?.map(oneLine),
        templates: new Map(templates.map(([name, template]) => [name, plainText(template).trim()])),
        requiredChecks: Object.entries(entry.required_checks ?? {}).map((check) => requiredCheck(slug, ...check)),
        expectsCheck: entry.expects_check,
      }
      return [slug, guide]
    }),
  )
}
