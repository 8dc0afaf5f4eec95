import { changesInDiff, changesInPatch, type FileChange, written } from './changes.ts'
import { resolvedPath } from './places.ts'
import { innerScript, type ShellCommand, shellCommands, withoutPrefix } from './shell-script.ts'

/** The files that a shell script changes, as far as its text shows. Programs that it runs may change others. */

/** Most scripts have none of these, and so are not parsed. */
const MAY_CHANGE =
  />(?!&|\s*\/dev\/)|\b(?:g?sed|perl) (?:-\S+ ){0,4}-(?:\w*i|-in-place)|\b(?:mv|rm|cp|tee|touch|truncate|apply|black|isort|goimports)\b|patch\b|fmt\b|format\b|[-:](?:fix|write)\b| -w\b/
const LAUNCHER = /^(?:npx|bunx|uvx|(?:pnpm|yarn|npm|bundle) (?:exec|dlx)|(?:uv|poetry) run|python3? -m)(?= )/
const FORMATS_BY_DEFAULT = /^(black|isort|rustfmt)$/
const FORMATS_WHEN_TOLD =
  /^(prettier|eslint|biome|ruff|stylelint|rubocop|gofmt|goimports|shfmt|clang-format|golangci-lint)$/
const TOLD_TO_WRITE = /^(--(write|fix|apply|autocorrect)|-[wi])$/
const TASK_RUNNER = /^(npm|pnpm|yarn|bun|deno|make|just|mise|task|cargo|go|ruff|dotnet|terraform|dart|mix|zig)$/
const FORMAT_TASK = /^(fmt|format)(:(fix|write))?$|^lint:fix$/
const ONLY_LOOKS = /^--(check|diff|dry-run|stat|cached|help|version)$/
/** A device, a path that the shell would expand, or the other side of a comparison. */
const NO_FILE = /^(\/dev\/|~|=|\d+$|nul$|$)|[$`\n]/i

const operandsOf = (args: readonly string[]) => args.filter((word) => word && !word.startsWith('-'))

/** The files of `sed -i` and `perl -i`. Their script follows `-e`, or else is the first operand. */
function editedInPlace(args: readonly string[]): string[] {
  if (!args.some((word) => /^-(?!M)\w*i|^--in-place/.test(word))) return []
  const takesScript = (word = '') => /^-\w*[ef]$/.test(word)
  const operands = operandsOf(args.filter((_, at) => !takesScript(args[at - 1])))
  return args.some(takesScript) ? operands : operands.slice(1)
}

function formatted(program: string, args: readonly string[]): string[] {
  const isFormatter =
    FORMATS_BY_DEFAULT.test(program) ||
    (FORMATS_WHEN_TOLD.test(program) && args.some((word) => TOLD_TO_WRITE.test(word))) ||
    (TASK_RUNNER.test(program) && args.slice(0, 2).some((word) => FORMAT_TASK.test(word)))
  if (!isFormatter) return []
  const paths = operandsOf(args).filter((word) => /[./]/.test(word))
  return paths.length > 0 ? paths : ['.']
}

function pathsChangedBy(program: string, args: readonly string[]): string[] {
  if (/^(mv|rm|tee|touch|git mv|git rm)$/.test(program)) return operandsOf(args)
  if (program === 'cp' || program === 'truncate') return operandsOf(args).slice(-1)
  if (program === 'patch' || program === 'git apply') return ['.']
  return /^(g?sed|perl)$/.test(program) ? editedInPlace(args) : formatted(program, args)
}

/** The program without its folder and launcher, with its subcommand if it is git. */
function invocationOf({ words }: ShellCommand): { program: string; args: string[] } {
  const bare = withoutPrefix(words)
  const launcher = LAUNCHER.exec(bare.slice(0, 3).join(' '))?.[0]
  const [path = '', ...args] = bare.slice(launcher?.split(' ').length ?? 0)
  const program = path.slice(path.lastIndexOf('/') + 1)
  return program === 'git' ? { program: `git ${args[0]}`, args: args.slice(1) } : { program, args }
}

/** `input` is the here-document that the command reads, if any. With one, the lines are known. */
function changesOf(command: ShellCommand, input: string | undefined, script: string): FileChange[] {
  const { program, args } = invocationOf(command)
  const outputs = program === '[[' ? [] : (command.outputs ?? [])
  const onlyLooks = args.some((word) => ONLY_LOOKS.test(word))
  // Codex gives the patch as an argument, whose quotes are lost when the arguments are joined.
  if (/^apply_?patch$/.test(program)) return changesInPatch(input ?? (args.length === 1 ? (args[0] ?? '') : script))
  if (input !== undefined && !onlyLooks) {
    if (program === 'cat') return outputs.map((path) => written(path, input))
    if (program === 'tee') return operandsOf(args).map((path) => written(path, input))
    if ((program === 'patch' || program === 'git apply') && !args.includes('-R')) return changesInDiff(input)
  }
  const paths = [...outputs, ...(onlyLooks ? [] : pathsChangedBy(program, args))]
  // A pattern stands for the folder above its first wildcard.
  return paths.map((path) => ({ path: path.replace(/(^|\/)[^/]*[*?{].*/s, '$1.'), isIndirect: true }))
}

export function changesOfScript(script: string, startFolder: string | undefined): FileChange[] {
  if (!MAY_CHANGE.test(script)) return []
  let folder = startFolder
  let piped: string | undefined
  return shellCommands(script).flatMap((command) => {
    const { words, outputs } = command
    const input = command.input ?? piped
    piped = words[0] === 'cat' && !outputs ? command.input : undefined
    if (words[0] === 'cd' || words[0] === 'pushd') {
      const target = words[1] ?? '~'
      folder = /^[~$-]/.test(target) ? '~' : resolvedPath(folder, target)
    }
    const inner = innerScript(words)
    if (inner !== undefined) return changesOfScript(inner, folder)
    return changesOf(command, input, script)
      .filter(({ path }) => !NO_FILE.test(path))
      .map((change) => ({ ...change, path: resolvedPath(folder, change.path) }))
      .filter(({ path }) => !path.startsWith('~'))
  })
}
