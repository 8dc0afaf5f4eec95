import { innerScript, type ShellCommand, shellCommands, withoutPrefix } from './shell-script.ts'

const GIT = /(^|[\\/])git(\.exe)?$/
const GIT_OPTIONS_WITH_VALUE = new Set(['-C', '-c', '--git-dir', '--work-tree'])
/** `-m`, also after flags that take no value as in `-am`, or `--message`; then the value if it is attached. */
const MESSAGE_OPTION = /^(?:-[aqsnvei]*m|--message(?:=|$))(.*)$/s
/** `[main 1a2b3c4] Subject`, `[main (root-commit) 1a2b3c4] Subject` or `[detached HEAD 1a2b3c4] Subject`. */
const COMMIT_LINE = /^\[[^\n\]]{1,300} ([0-9a-f]{7,64})\] (.*)$/gm
const NO_COMMIT = /^(nothing (added )?to commit|no changes added to commit|Aborting commit|fatal: |husky - .* failed)/m

function commitArguments(words: readonly string[]): string[] | undefined {
  let at = 0
  if (!GIT.test(words[at++] ?? '')) return undefined
  while (words[at]?.startsWith('-')) at += GIT_OPTIONS_WITH_VALUE.has(words[at] ?? '') ? 2 : 1
  return words[at] === 'commit' ? words.slice(at + 1) : undefined
}

function messagesOf({ words, input }: ShellCommand): string[] {
  const script = innerScript(words)
  if (script !== undefined) return commitMessagesIn(script)
  const args = commitArguments(withoutPrefix(words))
  if (!args || args.some((word) => word === '--dry-run' || word === '--help' || word === '-h')) return []
  const paragraphs: string[] = []
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const attached = MESSAGE_OPTION.exec(args[at] ?? '')?.[1]
    if (attached !== undefined) paragraphs.push(attached || (args[++at] ?? ''))
  }
  const message = paragraphs.join('\n\n') || input || ''
  return [/^\$[({\w]/.test(message) ? '' : message.trim()]
}

/** The message of each `git commit` that a shell command runs; '' where the command does not spell it out. */
export const commitMessagesIn = (script: string): string[] =>
  script.includes('commit') && script.includes('git') ? shellCommands(script).flatMap(messagesOf) : []

/** The commits that such a command made. git's own report counts even if a later part of the command failed. */
export function commitsMade(
  messages: readonly string[],
  output: string,
  failed: boolean,
): { sha?: string; message: string }[] {
  if (messages.length === 0) return []
  const reported = [...output.matchAll(COMMIT_LINE)].map(([, sha, subject = '']) => ({ sha, subject: subject.trim() }))
  if (reported.length === 0) {
    return failed || NO_COMMIT.test(output) ? [] : messages.filter(Boolean).map((message) => ({ message }))
  }
  return reported.map(({ sha, subject }, index) => {
    const written =
      reported.length === messages.length ? messages[index] : messages.find((message) => message.startsWith(subject))
    return { sha, message: written || subject }
  })
}
