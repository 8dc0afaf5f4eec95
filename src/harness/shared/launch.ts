/** Without `--`, an option that takes a list would swallow the prompt. */
export const promptLast = (prompt: string | undefined, passed: readonly string[]): string[] =>
  prompt ? [...passed, '--', prompt] : [...passed]

/** Gives the prompt as the value of `option`, unless the user passed `-p` for a headless run: then it joins that. */
export function promptAsOption(option: string, prompt: string | undefined, passed: readonly string[]): string[] {
  if (!prompt) return [...passed]
  // A leading hyphen would read as another option.
  const text = prompt.replace(/^-/, ' -')
  const at = passed.findIndex((word) => word === '-p' || word === '--prompt') + 1
  if (at === 0) return [...passed, option, text]
  const own = passed[at]
  return own === undefined || own.startsWith('-') ? passed.toSpliced(at, 0, text) : passed.with(at, `${text}\n\n${own}`)
}
