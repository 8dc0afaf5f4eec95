import { currentSession } from '../sessions/current.ts'
import { captureNow, describeCapture } from '../worker/capture-now.ts'
import { openClone } from '../worker/open-clone.ts'
import { warmForHooks } from '../worker/warm.ts'
import type { Action } from './shell/command.ts'
import { progress, warn } from './shell/terminal.ts'

export const capture: Action = async (args) => {
  const clone = await openClone()
  const all = args.flag('all')
  const onProgress = all ? progress('Capturing') : undefined
  const report = await captureNow(clone, {
    targets: args.operands,
    all,
    current: currentSession(clone.repo),
    onProgress,
  })
  for (const error of report.errors) warn(error)
  if (clone.config['llm.compaction.llm'] !== 'none') {
    const { refineDue } = await import('../worker/refine-due.ts')
    for (const problem of await refineDue(clone.repo, { wait: true })) warn(problem)
  }
  await warmForHooks(clone)
  return { json: report, text: describeCapture(report), exitCode: report.errors.length > 0 ? 1 : 0 }
}
