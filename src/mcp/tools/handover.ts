import { cancelHandover } from '../../handover/cancel.ts'
import { type Done, handOver } from '../../handover/offer.ts'
import { pickUp } from '../../handover/pickup.ts'
import { describePreview, previewHandover } from '../../handover/preview.ts'
import { quoted } from '../../memory/quote.ts'
import { UserError } from '../../util/errors.ts'
import { flag, OFFSET, optionalText, type Tool, tool } from '../tool.ts'

// Agents give up on a tool after about a minute.
const NETWORK = { deadlineMs: 20_000 }

/** What the last preview showed. Only that can be confirmed. */
let previewed: string | undefined

function textOf({ text, incomplete }: Done): string {
  if (incomplete) throw new UserError(text)
  return text
}

export const HANDOVER_TOOLS: Tool[] = [
  tool({
    name: 'handover',
    description:
      'Pass this session, its unpushed commits and its uncommitted files to a teammate or another agent. The first call only lists what would be sent. Show that to the user, and if they agree call again with confirm: true.',
    input: {
      message: optionalText('A note for whoever takes over. With cancel, the name of the handover'),
      to: optionalText("The recipient's name or address. By default, anyone"),
      confirm: flag('The user has seen the preview and agreed'),
      cancel: flag("Take back the user's waiting handover instead"),
      ...OFFSET,
    },
    async run({ message, to, confirm, cancel }, { clone, session: current }) {
      if (cancel) return textOf(await cancelHandover(clone, { name: message, current }, NETWORK))
      const preview = await previewHandover(clone, { message, to: to || undefined, current })
      const shown = JSON.stringify([preview.work, preview.branch, preview.remote, preview.session?.name])
      const isConfirmed = confirm && shown === previewed
      previewed = isConfirmed ? undefined : shown
      if (isConfirmed) return textOf(await handOver(clone, preview, NETWORK))
      const cause = confirm ? 'Nothing was sent, because this work had not been previewed.' : 'Nothing was sent yet.'
      const next = 'Show the user this list. If they agree, call handover again with confirm: true.'
      return `${cause} ${next}\n\n${quoted(describePreview(clone, preview))}`
    },
  }),
  tool({
    name: 'pickup',
    description:
      'Take a waiting handover, when the user asks to: switch to its branch, restore its edits and return the brief. It never overwrites local work.',
    input: {
      name: optionalText("The handover's name. By default, the one that waits for the user"),
      branch: optionalText("A branch to restore it on instead of the sender's"),
    },
    run: async ({ name, branch }, { clone, session }) =>
      (await pickUp(clone, { name, branch: branch || undefined, current: session }, NETWORK)).text,
  }),
]
