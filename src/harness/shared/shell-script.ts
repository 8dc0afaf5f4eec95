/** A simple command: its words without their quotes, the text of its here-document, and the files that it redirects to. */
export interface ShellCommand {
  words: string[]
  input?: string
  outputs?: string[]
}

const HEREDOC = /<<-?[ \t]*\\?(['"]?)([\w-]+)\1/y
const CAT_HEREDOC = /\$\(\s*cat\s*<<-?[ \t]*\\?(['"]?)([\w-]+)\1[ \t]*\n/y
const REDIRECT = /&?>[>|]?(&[\d-]+)?/y
const SEPARATORS = ';&|()\n'

/** Splits a POSIX script well enough to find what it runs. It expands nothing but `$(cat <<EOF … EOF)`. */
export function shellCommands(script: string): ShellCommand[] {
  let command: ShellCommand = { words: [] }
  const commands = [command]
  let heredocs: { command: ShellCommand; mark: string }[] = []
  let word: string | undefined
  let isAfterRedirect = false
  let at = 0

  function matchHere(pattern: RegExp): string | undefined {
    pattern.lastIndex = at
    const mark = pattern.exec(script)?.[2]
    if (mark) at = pattern.lastIndex
    return mark
  }

  function readUntil(end: string): string {
    const found = script.indexOf(end, at)
    const text = script.slice(at, found < 0 ? undefined : found)
    at += text.length + end.length
    return text
  }

  function readHeredoc(mark: string): string {
    const lines: string[] = []
    while (at < script.length) {
      const line = readUntil('\n')
      const rest = line.trimStart().startsWith(mark) ? line.trimStart().slice(mark.length) : undefined
      if (rest?.trim() === '') break
      if (rest?.startsWith(')')) {
        at -= rest.length + 1
        break
      }
      lines.push(line)
    }
    return lines.join('\n')
  }

  function readSubstitution(): string | undefined {
    const mark = script[at] === '$' && matchHere(CAT_HEREDOC)
    if (!mark) return undefined
    const text = readHeredoc(mark)
    readUntil(')')
    return text
  }

  function readDoubleQuoted(): string {
    let text = ''
    while (at < script.length && script[at] !== '"') {
      if (script[at] === '\\' && '"\\$`'.includes(script.charAt(at + 1))) {
        text += script.charAt(at + 1)
        at += 2
      } else text += readSubstitution() ?? script.charAt(at++)
    }
    at++
    return text
  }

  function readPiece(): string {
    const substituted = readSubstitution()
    if (substituted !== undefined) return substituted
    const character = script.charAt(at++)
    if (character === "'") return readUntil("'")
    if (character === '"') return readDoubleQuoted()
    if (character === '\\') return script.charAt(at++)
    if (character !== '$' || script[at] !== "'") return character
    at++
    return readUntil("'").replaceAll('\\n', '\n')
  }

  function endWord(): void {
    if (word === undefined) return
    if (isAfterRedirect) command.outputs = [...(command.outputs ?? []), word]
    else command.words.push(word)
    word = undefined
    isAfterRedirect = false
  }

  function readRedirect(): void {
    // A number just before it, as in `2>`, names a stream and is no argument.
    if (/^\d$/.test(word ?? '')) word = undefined
    endWord()
    REDIRECT.lastIndex = at
    isAfterRedirect = REDIRECT.exec(script)?.[1] === undefined
    at = REDIRECT.lastIndex
  }

  while (at < script.length) {
    const character = script.charAt(at)
    const mark = character === '<' && matchHere(HEREDOC)
    if (mark) heredocs.push({ command, mark })
    else if (character === '>' || (character === '&' && script[at + 1] === '>')) readRedirect()
    else if (script.startsWith('\\\n', at)) at += 2
    else if (character === '#' && word === undefined) {
      readUntil('\n')
      at--
    } else if (' \t\r'.includes(character) || SEPARATORS.includes(character)) {
      at++
      endWord()
      if (!SEPARATORS.includes(character)) continue
      command = { words: [] }
      isAfterRedirect = false
      commands.push(command)
      if (character !== '\n') continue
      for (const heredoc of heredocs) heredoc.command.input = readHeredoc(heredoc.mark)
      heredocs = []
    } else word = (word ?? '') + readPiece()
  }
  endWord()
  return commands.filter(({ words, outputs }) => words.length > 0 || outputs)
}

/** What may stand before the program that a command runs. */
const PREFIX = /^(\w+=|(env|command|sudo|time|exec|if|then|else|do|!|\{)$)/

export function withoutPrefix(words: readonly string[]): string[] {
  const start = words.findIndex((word) => !PREFIX.test(word))
  return start < 0 ? [] : words.slice(start)
}

/** The script of `bash -c SCRIPT` and its like. */
export const innerScript = ([program = '', flags = '', script]: readonly string[]): string | undefined =>
  /(^|\/)(ba|z|da)?sh$/.test(program) && /^-\w*c$/.test(flags) ? script : undefined
