import { cancelHandover } from '../../handover/cancel.ts'
import { describeOpenWork, describeToContinue } from '../../handover/describe-open.ts'
import { type Done, handOver } from '../../handover/offer.ts'
import { DEFAULT_OPEN_LIMIT, openBranch, openWork } from '../../handover/open.ts'
import { pickUp } from '../../handover/pickup.ts'
import { describePreview, previewHandover } from '../../handover/preview.ts'
import { readMemory } from '../../memory/intake.ts'
import { quoted, quotedRecords } from '../../memory/quote.ts'
import { warnIfNotFetched } from '../../memory/sync/state.ts'
import { upTo } from '../../recall/cut-short.ts'
import { parseFilter } from '../../sessions/filter.ts'
import { UserError } from '../../util/errors.ts'
import { FILTERS, flag, OFFSET, optionalText, type Tool, tool } from '../tool.ts'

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
      'Pass the unpushed commits, the uncommitted files and the sessions that made them to a teammate or another agent. The first call only lists what would be sent. Show that to the user, and if they agree call again with confirm: true.',
    input: {
      message: optionalText('A note for whoever takes over. With cancel, the name of the handover'),
      to: optionalText("The recipient's name or address. By default, anyone"),
      session_id: optionalText("A session's name or id, to send it instead of those that made the work"),
      confirm: flag('The user has seen the preview and agreed'),
      cancel: flag("Take back the user's waiting handover instead"),
      ...OFFSET,
    },
    async run({ message, to, session_id, confirm, cancel }, { clone, session: current }) {
      if (cancel) return textOf(await cancelHandover(clone, { name: message, current }, NETWORK))
      const sessions = session_id ? [session_id] : []
      const preview = await previewHandover(clone, { message, to: to || undefined, sessions, current })
      const shown = JSON.stringify([
        preview.work,
        preview.branch,
        preview.remote,
        preview.sessions.map(({ name }) => name),
      ])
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
  tool({
    name: 'open_work',
    description:
      "List the team's unfinished work by branch: who, how old, next steps, waiting handovers and gates. With a branch, all that it takes to continue there, which needs no handover.",
    input: { branch: optionalText('The branch to continue'), ...FILTERS },
    reads: true,
    async run({ branch, limit = DEFAULT_OPEN_LIMIT, ...filters }, { clone }) {
      const memory = await readMemory(clone)
      warnIfNotFetched(clone)
      if (branch) return describeToContinue(await openBranch(clone, memory, branch))
      const filter = parseFilter(filters)
      const { rows, isCut } = await upTo(limit, (most) => openWork(clone, memory, { ...filter, limit: most }))
      if (rows.length === 0) return describeOpenWork(rows)
      return `${quotedRecords(describeOpenWork(rows))}${isCut ? '\n\nThere are more: raise the limit.' : ''}`
    },
  }),
]
