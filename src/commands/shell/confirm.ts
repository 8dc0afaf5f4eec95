import type { Arguments, Report } from './command.ts'
import { clearProgress, isInteractive, print } from './terminal.ts'

export const canAsk = (args: Arguments): boolean => isInteractive() && !args.flag('json')

export async function ask(question: string, initialValue = false): Promise<boolean> {
  clearProgress()
  const { confirm } = await import('@clack/prompts')
  return (await confirm({ message: question, initialValue })) === true
}

/**
 * Shows what is about to happen and asks. Returns undefined to go ahead, or else the report to end with:
 * without a terminal that is the preview, which names --yes.
 */
export async function declined(
  args: Arguments,
  question: string,
  preview: { text: string; json: object },
): Promise<Report | undefined> {
  if (!args.flag('yes') && !canAsk(args)) {
    return {
      json: { ...preview.json, confirmed: false },
      text: `${preview.text}\n\nNothing was changed. To go ahead, run it again with --yes.`,
      exitCode: 1,
    }
  }
  if (!args.flag('json')) print(preview.text)
  if (args.flag('yes') || (await ask(question))) return undefined
  return { json: null, text: 'Nothing was changed.', exitCode: 1 }
}
