import { type Fields, fieldsOf, listOf, stringOf } from './fields.ts'

export interface FileChange {
  path: string
}

/** The agents' editing tools do the same things under different names, so one table reads them all. */
const KEYS = {
  path: ['file_path', 'filePath', 'path', 'notebook_path', 'target_notebook', 'TargetFile', 'targetFile'],
  parts: ['edits', 'replacements', 'ReplacementChunks'],
  patch: ['input', 'patch', 'patchText'],
}

const firstOf = (fields: Fields, keys: readonly string[]): unknown => fields[keys.find((key) => key in fields) ?? '']

const changesInPatch = (patch: string): FileChange[] =>
  [...patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)].map(([, path = '']) => ({
    path: path.trim(),
  }))

/** What a call to an editing tool changes, from its arguments. A bare text is a patch. */
export function changesOfTool(input: unknown): FileChange[] {
  const args = fieldsOf(input)
  const path = stringOf(firstOf(args, KEYS.path))
  if (path) return [{ path }]
  const parts = listOf(firstOf(args, KEYS.parts))
  return parts.length > 0
    ? parts.flatMap(changesOfTool)
    : changesInPatch(stringOf(input) ?? stringOf(firstOf(args, KEYS.patch)) ?? '')
}
