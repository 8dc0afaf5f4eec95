import { type ChangedLines, changedLines, changedLinesOfHunks } from '../../conversation/fingerprint.ts'
import { type Fields, fieldsOf, listOf, stringOf, stringsOf } from './fields.ts'

/** What an agent's editing tools and patches do to files. The code itself goes no further than this file. */

export interface FileChange {
  path: string
  lines?: ChangedLines
  /** A shell command changed it in a way that the command does not spell out. */
  isIndirect?: boolean
}

/** The agents' editing tools do the same things under different names, so one table reads them all. */
const KEYS = {
  path: ['file_path', 'filePath', 'path', 'notebook_path', 'target_notebook', 'TargetFile', 'targetFile'],
  before: ['old_string', 'oldString', 'old_str', 'oldStr', 'TargetContent'],
  after: [
    ...['new_string', 'newString', 'new_str', 'newStr', 'ReplacementContent', 'insert_text', 'code', 'CodeEdit'],
    ...['content', 'contents', 'file_text', 'fileText', 'text', 'CodeContent'],
    ...['new_source', 'new_cell_source', 'newCode'],
  ],
  parts: ['edits', 'replacements', 'ReplacementChunks'],
  patch: ['input', 'patch', 'patchText'],
  notebookCell: ['notebook_path', 'target_notebook', 'newCode'],
}

const fieldUnder = (fields: Fields, keys: readonly string[]): unknown => fields[keys.find((key) => key in fields) ?? '']

/** A notebook's file holds each line of a cell as a JSON string, and that is what a commit's diff shows. */
const cellLines = (source: string): string[] => source.split(/(?<=\n)/).map((line) => JSON.stringify(line))

function linesOfTool(args: Fields): ChangedLines {
  const isCell = KEYS.notebookCell.some((key) => key in args)
  const parts = [args, ...listOf(fieldUnder(args, KEYS.parts)).map(fieldsOf)]
  const linesUnder = (keys: readonly string[]) =>
    parts
      .flatMap((part) => stringsOf([fieldUnder(part, keys)].flat()))
      .map((text) => (isCell ? cellLines(text).join('\n') : text))
      .join('\n')
      .split('\n')
  return changedLines(linesUnder(KEYS.before), linesUnder(KEYS.after))
}

/** The one file that a tool's arguments name. */
export const pathOfTool = (input: unknown): string | undefined => stringOf(fieldUnder(fieldsOf(input), KEYS.path))

export const patchOfTool = (input: unknown): string =>
  stringOf(input) ?? stringOf(fieldUnder(fieldsOf(input), KEYS.patch)) ?? ''

/** What a call to an editing tool changes, from its arguments. A bare text is a patch. */
export function changesOfTool(input: unknown): FileChange[] {
  const args = fieldsOf(input)
  const path = pathOfTool(args)
  if (path) return [{ path, lines: linesOfTool(args) }]
  const parts = listOf(fieldUnder(args, KEYS.parts))
  if (parts.length > 0) return parts.flatMap(changesOfTool)
  return changesInPatch(patchOfTool(input))
}

export const written = (path: string, content: string): FileChange => ({
  path,
  lines: changedLines([], content.split('\n')),
})

/** A file that was moved has its changed lines under its new path. */
export const movedChange = (path: string, movedTo: string | undefined, lines?: ChangedLines): FileChange[] =>
  movedTo ? [{ path }, { path: movedTo, lines }] : [{ path, lines }]

/** Reads the format of the `apply_patch` tool. */
export function changesInPatch(patch: string): FileChange[] {
  const [, ...files] = patch.split(/^\*\*\* (?:Add|Update|Delete) File: /m)
  return files.flatMap((file) => {
    const [path = '', ...lines] = file.split('\n')
    const movedTo = /^\*\*\* Move to: (.+)/.exec(lines[0] ?? '')?.[1]
    return movedChange(path.trim(), movedTo?.trim(), changedLinesOfHunks(lines))
  })
}

/** The files that such a patch leaves changed or added. */
export const pathsInPatch = (patch: string): string[] =>
  [...patch.matchAll(/^\*\*\* (?:Add File|Update File|Move to): (.+)/gm)].map(([, path = '']) => path.trim())

/** The lines that a unified diff of one file changes. Undefined if it has no hunk. */
export function linesOfDiff(diff: unknown): ChangedLines | undefined {
  const text = stringOf(diff) ?? ''
  const start = text.search(/^@@/m)
  return start < 0 ? undefined : changedLinesOfHunks(text.slice(start).split('\n'))
}

/** Reads a unified diff of any number of files. */
export function changesInDiff(diff: string): FileChange[] {
  return diff.split(/^(?=--- .*\n\+\+\+ )/m).flatMap((file) => {
    const [, before, after] = /^--- (?:a\/)?([^\t\n]*).*\n\+\+\+ (?:b\/)?([^\t\n]*)/.exec(file) ?? []
    const path = after === '/dev/null' ? before : after
    return path ? { path: path.trim(), lines: linesOfDiff(file) } : []
  })
}
