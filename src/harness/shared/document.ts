import { createHash } from 'node:crypto'
import { decodeText } from '../../util/encoding.ts'
import { assertWithin } from '../../util/limits.ts'
import { parseJson } from '../../util/text.ts'
import type { Reading, ReadOptions } from '../harness.ts'
import { ConversationBuilder } from './builder.ts'
import { type Fields, fieldsOf } from './fields.ts'
import { CURSOR_VERSION } from './jsonl.ts'
import { withTranscript } from './lines.ts'

async function whatParses(text: string): Promise<unknown> {
  const { parse } = await import('jsonc-parser')
  try {
    return parse(text)
  } catch {
    // The document is nested too deeply for the stack.
    return undefined
  }
}

/** Reads a transcript that is one JSON document, which its agent rewrites. A damaged one gives what still parses. */
export function readDocument(
  path: string,
  options: ReadOptions,
  take: (document: Fields, builder: ConversationBuilder) => void,
): Promise<Reading> {
  return withTranscript(path, async (file) => {
    assertWithin('transcriptDocumentBytes', file.size, `The transcript ${path}`)
    const bytes = await file.bytes(0, file.size)
    const cursor = `${CURSOR_VERSION} ${options.whole ? 'whole' : 'bounded'} ${createHash('sha256').update(bytes).digest('base64url')}`
    const { previous } = options
    if (previous?.cursor === cursor) return previous

    const text = decodeText(bytes)
    const builder = new ConversationBuilder(options)
    const document = parseJson(text)
    if (document === undefined) builder.countRecord(false)
    take(fieldsOf(document ?? (await whatParses(text))), builder)
    const { conversation } = builder.finish()
    // The copy with more records wins a merge, so the count must rise even when an undo shortens the document.
    if (previous && previous.conversation.id === conversation.id) {
      const changed = JSON.stringify(conversation.turns) !== JSON.stringify(previous.conversation.turns)
      conversation.records = Math.max(conversation.records, previous.conversation.records + (changed ? 1 : 0))
    }
    return { conversation, cursor }
  })
}
