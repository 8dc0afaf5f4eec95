import * as z from 'zod/mini'
import { isMainName } from '../util/trunks.ts'

/** Values arrive as text from variables, flags and git config, and typed from YAML. */
const whole = (least: number) => ({
  schema: () =>
    z.pipe(
      z.pipe(z.union([z.number(), z.string().check(z.regex(/^\d+$/))]), z.transform(Number)),
      z.int().check(z.gte(least)),
    ),
  expects: `a whole number, ${least} or more`,
})

const yesOrNo = { schema: () => z.union([z.boolean(), z.stringbool()]), expects: 'true or false' }

const listOf = (item: z.ZodMiniType<string>) =>
  z.union([
    z.array(item),
    z.pipe(
      item,
      z.transform((one) => [one]),
    ),
  ])

const isMemoryRef = (ref: string) =>
  /^refs(\/\w[\w.-]*){2,}$/.test(ref) &&
  !/\.\.|\.lock(\/|$)|\.$/.test(ref) &&
  !/^refs\/(tags|notes|remotes|replace|pull|baton\/handover)\//.test(ref) &&
  !isMainName(ref.replace('refs/heads/', ''))

interface Key<T> {
  /** Made on demand: most keys are never set, and every hook would pay for them. */
  schema(): z.ZodMiniType<T>
  expects: string
  fallback: NoInfer<T>
  /** Why a committed file may not set it: a teammate's commit must not spend anyone's money. */
  personal?: string
}

const key = <T>(definition: Key<T>) => definition
const CHOOSES_A_MODEL = 'it would run a model at your cost'
const LIMITS_A_MODEL = 'it limits what a model may cost you'

export const KEYS = {
  'memory.remote_ref': key({
    schema: () => z.string().check(z.refine(isMemoryRef)),
    expects: 'the full name of a ref that holds no code, such as refs/heads/baton/memory',
    fallback: 'refs/heads/baton/memory',
  }),
  'memory.load_on_start': key({ ...yesOrNo, fallback: true }),
  'memory.agent_records': key({ ...yesOrNo, fallback: true }),
  'memory.visitors': key({ ...yesOrNo, fallback: true }),
  'brief.budget': key({ ...whole(1), fallback: 6000 }),
  'brief.daily_lines': key({ ...whole(0), fallback: 6 }),
  'brief.files': key({ schema: () => listOf(z.string()), expects: 'a list of paths', fallback: [] }),
  'recall.on_prompt': key({ ...yesOrNo, fallback: true }),
  'recall.prompt_budget': key({ ...whole(1), fallback: 2000 }),
  'recall.on_file': key({ ...yesOrNo, fallback: true }),
  'recall.file_budget': key({ ...whole(1), fallback: 1200 }),
  'llm.compaction.llm': key({
    // Which agents can distil is not known at this level, so opening a clone checks the name.
    schema: () => z.string(),
    expects: 'none, anthropic or the name of an agent',
    fallback: 'none',
    personal: CHOOSES_A_MODEL,
  }),
  'llm.compaction.model': key({
    schema: () => z.string().check(z.regex(/^\w[\w.:/@[\]-]*$/)),
    expects: "a model's name",
    fallback: 'haiku',
    personal: CHOOSES_A_MODEL,
  }),
  'llm.compaction.chunks': key({ ...whole(100), fallback: 8000 }),
  'llm.compaction.session_tokens': key({ ...whole(0), fallback: 200_000, personal: LIMITS_A_MODEL }),
  'llm.compaction.daily_tokens': key({ ...whole(0), fallback: 1_000_000, personal: LIMITS_A_MODEL }),
  'llm.compaction.timeout': key({
    schema: () => whole(1).schema().check(z.lte(3600)),
    expects: 'a number of seconds, from 1 to 3600',
    fallback: 120,
    personal: LIMITS_A_MODEL,
  }),
  'review.allow_wider_audience': key({
    ...yesOrNo,
    fallback: false,
    personal: 'it would let a pull request publish the memory',
  }),
  'redact.patterns': key({
    // Each pattern is read and checked by `patternsOf`, whose messages name the fault.
    schema: () => listOf(z.string()),
    expects: 'a list of regular expressions',
    fallback: [],
  }),
}

export type KeyName = keyof typeof KEYS
export type Values = { [Name in KeyName]: (typeof KEYS)[Name]['fallback'] }

export const KEY_NAMES = Object.keys(KEYS) as KeyName[]
export const isList = (name: KeyName): boolean => Array.isArray(KEYS[name].fallback)
