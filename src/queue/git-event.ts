import * as z from 'zod/mini'
import { ObjectId } from '../memory/fields.ts'
import { parseRewrites } from './rewrites.ts'

/** What a git hook puts in the queue. */

export const GIT_HOOKS = ['post-commit', 'post-rewrite', 'post-merge', 'pre-push'] as const
export type GitHook = (typeof GIT_HOOKS)[number]

/** The hook that stands in for those four where other tools need their names. */
export const REF_HOOK = 'reference-transaction'

export const GitEvent = z.object({
  kind: z.literal('git'),
  hook: z.enum([...GIT_HOOKS, REF_HOOK]),
  /** HEAD, when the hook ran. */
  commit: z.optional(ObjectId),
  branch: z.optional(z.string()),
  /** Where HEAD was before, if the reference-transaction hook knew. */
  from: z.optional(ObjectId),
  rewrites: z.array(z.readonly(z.tuple([ObjectId, ObjectId]))),
  pushed: z.array(z.object({ name: z.string(), tip: ObjectId })),
  /** The variables by which agents name their sessions, and no others. */
  env: z.record(z.string(), z.string()),
})
export type GitEvent = z.infer<typeof GitEvent>

/** From what git writes to the stdin of post-rewrite or pre-push. */
export function parseHookInput(text: string): Pick<GitEvent, 'rewrites' | 'pushed'> {
  const updates = [...text.matchAll(/^\S+ ([0-9a-f]{40,64}) refs\/heads\/(\S+) [0-9a-f]+$/gm)]
  const pushed = updates.flatMap(([, tip = '', name = '']) => (/^0+$/.test(tip) ? [] : { name, tip }))
  return { rewrites: parseRewrites(text), pushed }
}

/** The sh hooks write straight into the queue, and end with this line. A job that has failed is kept as JSON. */
export const isWhole = (text: string): boolean => text.endsWith('\nend\n') || text.startsWith('{')

/** The lines that the sh hooks write, as an unchecked job. The shell cannot tell the time, so the file's time is used. */
export function parseHookJob(text: string, id: string, writtenAt: number): unknown {
  const field = (key: string) => new RegExp(`^${key} (.*)$`, 'm').exec(text)?.[1]
  const [commit, ref = ''] = field('commit')?.split(' ') ?? []
  return {
    kind: 'git',
    id,
    time: new Date(writtenAt).toISOString(),
    root: field('root'),
    hook: field('hook'),
    commit: commit || undefined,
    from: field('from')?.replace(/^0+$/, '') || undefined,
    branch: /^refs\/heads\/(.+)/.exec(ref)?.[1],
    ...parseHookInput(text),
    env: Object.fromEntries([...text.matchAll(/^env (\w+) (\S+)$/gm)].map(([, name, value]) => [name, value])),
  }
}
