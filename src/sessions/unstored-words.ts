import { sentencesOfTurn } from '../conversation/places.ts'
import type { Clone } from '../memory/clone.ts'
import { fingerprintsOf } from '../memory/forget/fingerprints.ts'
import { sessionTombstones } from '../memory/forget/items.ts'
import type { Phrase } from '../memory/forget/phrase.ts'
import type { Target } from '../memory/forget/targets.ts'
import { placeId, textId } from '../memory/item-ids.ts'
import { readSession } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { explain } from '../util/errors.ts'
import { oneLine } from '../util/text.ts'
import { DAY_MS } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'
import { type Known, knownSessions } from './known.ts'
import { isPrivate } from './private.ts'
import { readSource } from './read-transcript.ts'

async function tombstonesIn(clone: Clone, memory: Snapshot, { name, stored, source }: Known, phrase: Phrase) {
  const turns = source ? (await readSource(clone, source)).turns : []
  const items = (stored && readSession(memory, stored)?.items) ?? []
  const spared = new Set(items.flatMap(({ text, places = [] }) => (phrase.isIn(text) ? [] : places)))
  const ids = turns
    .flatMap(sentencesOfTurn)
    .filter(({ text, place }) => phrase.isIn(text) && !spared.has(place))
    .flatMap(({ text, place }) => [placeId(name, place), textId(name, oneLine(text)), ...fingerprintsOf(name, text)])
  return sessionTombstones(name, ids)
}

/**
 * The sentences that hold the phrase in this machine's transcripts, since a later capture could store
 * any of them. It reads the named sessions, and those of the last day.
 */
export async function unstoredWords(
  clone: Clone,
  memory: Snapshot,
  phrase: Phrase,
  names: ReadonlySet<string | undefined>,
): Promise<Target[]> {
  const targets: Target[] = []
  for (const session of await knownSessions(clone, memory)) {
    const { name, source } = session
    if (!source || isPrivate(clone.repo, source)) continue
    if (!names.has(name) && Date.now() - source.modifiedAt > DAY_MS) continue
    try {
      const tombstones = await tombstonesIn(clone, memory, session, phrase)
      if (tombstones.length > 0)
        targets.push({ kind: 'words not yet stored of the session', id: name, text: '', tombstones, says: [] })
    } catch (error) {
      addWarning(`The transcript of ${name} was not searched: ${explain(error)}`)
    }
  }
  return targets
}
