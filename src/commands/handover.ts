import { cancelHandover } from '../handover/cancel.ts'
import { type Done, handOver } from '../handover/offer.ts'
import { describePreview, previewHandover } from '../handover/preview.ts'
import { currentSession } from '../sessions/current.ts'
import { UsageError } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action, Report } from './shell/command.ts'
import { declined } from './shell/confirm.ts'
import { syncOptions } from './shell/sync-options.ts'

const reportOf = ({ json, text, incomplete }: Done): Report => ({ json, text, exitCode: incomplete ? 1 : 0 })

export const handover: Action = async (args) => {
  const words = args.operands.join(' ')
  const to = args.text('to')
  const sessions = args.texts('session')
  const options = syncOptions(args)
  if (args.flag('cancel') && (to !== undefined || sessions.length > 0))
    throw new UsageError(`--cancel takes a handover's name, not ${to === undefined ? '--session' : '--to'}.`)
  const clone = await openClone()
  const current = currentSession(clone.repo)
  if (args.flag('cancel')) return reportOf(await cancelHandover(clone, { name: words, current }, options))

  const preview = await previewHandover(clone, { message: words, to, sessions, current })
  const { work: _, ...json } = preview
  const refusal = await declined(args, 'Hand this over?', { json, text: describePreview(clone, preview) })
  return refusal ?? reportOf(await handOver(clone, preview, options))
}
