import { rmSync } from 'node:fs'
import { runEditor } from '../git/editor.ts'
import type { Clone } from '../memory/clone.ts'
import { readEvents } from '../memory/event.ts'
import { readMemory } from '../memory/intake.ts'
import { localPath, randomId } from '../memory/local.ts'
import { INDEX_LOG } from '../memory/paths.ts'
import { formatMemoryLine, type MemoryLine, unremovedMemoryLines } from '../memory/recorded.ts'
import type { NamedSession } from '../sessions/current.ts'
import { explain, UserError } from '../util/errors.ts'
import { readSavedText, writeAtomically } from '../util/files.ts'
import { oneLine } from '../util/text.ts'
import { changeIndex, storable } from './record.ts'

const GUIDE = '<!-- One fact a line. Add, change or delete lines, then save. Headings and comments are left out. -->\n'

/** The memory lines in the edited text. One that was copied from MEMORY.md may still end in its author and date. */
function linesOf(edited: string, memoryLines: readonly MemoryLine[]): string[] {
  const signed = new Map(memoryLines.map((memoryLine) => [formatMemoryLine(memoryLine), memoryLine.data.text]))
  const lines = edited
    .replace(/^<!--(?:(?!<!--|-->)[\s\S])*-->[ \t]*$/gm, '')
    .split('\n')
    .map(oneLine)
    .filter((line) => !/^(#+ |<!--.*-->$|```\w*$)/.test(line))
  return [...new Set(lines.map((line) => signed.get(line) ?? line.replace(/^[-*+]( |$)/, '')))].filter(Boolean)
}

/** Opens the memory lines in the user's editor and commits only the difference, so that lines added meanwhile stay. */
export async function editIndex(clone: Clone, session?: NamedSession): Promise<{ added: string[]; removed: string[] }> {
  const memoryLines = unremovedMemoryLines(readEvents(await readMemory(clone), INDEX_LOG))
  const before = [...new Set(memoryLines.map(({ data }) => data.text))]
  const path = localPath(clone.repo, `MEMORY.${randomId(6)}.md`)
  writeAtomically(path, GUIDE + before.map((text) => `- ${text}\n`).join(''))
  try {
    runEditor(clone.repo, path)
    const edited = readSavedText(path, 'The edited index')
    if (edited === undefined) throw new UserError('The editor deleted the file, so nothing was changed.')
    const after = linesOf(edited, memoryLines)
    const typed = after.filter((text) => !before.includes(text))
    // Redacted together first, since a private block or a key may span lines.
    const fresh = clone.redact(typed.join('\n')).split('\n').filter(Boolean)
    const added = fresh.map((text) => storable(clone, text, 'A line'))
    const removed = memoryLines.filter(({ data }) => !after.includes(data.text))
    await changeIndex(
      clone,
      added,
      removed.map(({ id }) => id),
      session,
    )
    rmSync(path)
    return { added, removed: [...new Set(removed.map(({ data }) => data.text))] }
  } catch (cause) {
    throw new UserError(explain(cause), { cause, hint: `Your text is kept in ${path}.` })
  }
}
