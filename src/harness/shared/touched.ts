import { isAbsolute, join } from 'node:path'
import { patchOfTool, pathOfTool, pathsInPatch } from './changes.ts'
import { argumentsOf, fieldsOf, stringOf } from './fields.ts'
import { innerScript, shellCommands, withoutPrefix } from './shell-script.ts'

/** The programs whose arguments are files that they show or change. A search over a folder names no file. */
const OPENS_FILES = /(^|\/)(cat|bat|nl|head|tail|less|more|sed|awk|grep|rg|tee|type|get-content)$/i

function filesOfScript(script: string): string[] {
  let folder = ''
  const inFolder = (path: string) => (isAbsolute(path) ? path : join(folder, path))
  return shellCommands(script).flatMap(({ words, input = '', outputs = [] }) => {
    const command = withoutPrefix(words)
    const [program = '', ...rest] = command
    if (program === 'cd' && rest[0]) folder = inFolder(rest[0])
    const inner = innerScript(command)
    const named = OPENS_FILES.test(program) ? rest.filter((word) => word !== '' && !word.startsWith('-')) : []
    return [...(inner ? filesOfScript(inner) : named), ...pathsInPatch(input), ...outputs].map(inFolder)
  })
}

/**
 * The files that a tool call read or edited, from its arguments. Those of a shell command are only candidates,
 * since a pattern or a count looks like a path until the disk is asked.
 */
export function filesOfTool(given: unknown): string[] {
  const input = argumentsOf(given)
  const path = pathOfTool(input)
  if (path) return [path]
  const text = stringOf(fieldsOf(input).command) ?? patchOfTool(input)
  return text.trimStart().startsWith('*** Begin Patch') ? pathsInPatch(text) : filesOfScript(text)
}
