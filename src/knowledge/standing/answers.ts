import { crc32 } from 'node:zlib'
import type { Repo } from '../../git/repo.ts'
import { readCache, writeCache } from '../../memory/cache.ts'

interface Cached<Answer> {
  basis: string
  answers: [key: string, answer: Answer][]
}

const ANSWERS_KEPT = 2000

/** A question may list all of a session's files, so only a checksum of it is kept. */
function keyOf(question: unknown): string {
  const text = JSON.stringify(question)
  return `${text.length}-${crc32(text)}`
}

/**
 * The answer to each question, in the same order. `answer` is given only those that have none in the cache, which
 * holds for as long as `basis` is the same. What it leaves undefined is asked again the next time.
 */
export async function cachedAnswers<Question, Answer>(
  repo: Repo,
  { name, basis }: { name: string; basis: string },
  questions: readonly Question[],
  answer: (open: Question[]) => Promise<(Answer | undefined)[]>,
): Promise<(Answer | undefined)[]> {
  if (questions.length === 0) return []
  const cached = readCache<Cached<Answer>>(repo, name)
  const answers = new Map(cached?.basis === basis ? cached.answers : [])
  const keyed = questions.map((question) => [keyOf(question), question] as const)
  const open = new Map(keyed.filter(([key]) => !answers.has(key)))
  if (open.size > 0) {
    const fresh = await answer([...open.values()])
    for (const [at, key] of [...open.keys()].entries()) if (fresh[at] !== undefined) answers.set(key, fresh[at])
    writeCache(repo, name, { basis, answers: [...answers].slice(-ANSWERS_KEPT) } satisfies Cached<Answer>)
  }
  return keyed.map(([key]) => answers.get(key))
}
