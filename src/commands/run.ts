import { runAgent } from '../handover/run.ts'
import { harnessNamed } from '../harness/registry.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

export const run: Action = async (args) => {
  const [agent = '', ...words] = args.operands
  const harness = harnessNamed(agent)
  const request = { harness, prompt: words.join(' '), session: args.text('session'), passed: args.passed }
  const json = await runAgent(await openClone(), request)
  return { json, text: '', exitCode: json.exitCode }
}
