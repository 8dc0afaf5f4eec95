/** What the distiller makes of a team's sessions, for a reader to judge. */
import { hasContent } from '../../src/distill/content.ts'
import type { Model } from '../../src/distill/offline/classifier/model.ts'
import { distil } from '../../src/distill/offline/distil.ts'
import { UserError } from '../../src/util/errors.ts'
import { git, readTranscript, rootsOf, transcriptsIn } from './mirror.ts'

/** Each session's blob and title, then its Decisions. */
export async function listing(mirror: string, model: Model): Promise<string> {
  const sessions: string[] = []
  for (const blob of transcriptsIn(mirror)) {
    try {
      const conversation = await readTranscript(git(mirror, 'cat-file', 'blob', blob))
      if (!hasContent(conversation)) continue
      const { title, items } = distil(conversation, rootsOf(conversation), model)
      const decisions = items
        .filter(({ section }) => section === 'Decisions')
        .map(({ turn, text, tentative }) => `  ${tentative ? 'tentative' : 'logged'}, turn ${turn}: ${text}`)
      sessions.push([`${blob.slice(0, 12)} ${title}`, ...decisions].join('\n'))
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      console.error(`${blob} was left out: ${error.message}`)
    }
  }
  return sessions.join('\n\n')
}
