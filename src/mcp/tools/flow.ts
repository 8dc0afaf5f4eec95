import * as z from 'zod/mini'
import { recallForStage } from '../../recall/stage-knowledge.ts'
import type { Outcome, WorkflowContext } from '../../workflow/context.ts'
import { approveStage, finishStage, overrideGate } from '../../workflow/operations/gate.ts'
import { addLearning, addNote, answerQuestion } from '../../workflow/operations/journal.ts'
import { proposeJump } from '../../workflow/operations/jump.ts'
import { listIntents } from '../../workflow/operations/list.ts'
import { reportReplay, reportSummary } from '../../workflow/operations/report.ts'
import { resumeIntent } from '../../workflow/operations/resume.ts'
import * as stage from '../../workflow/operations/stage.ts'
import { type Proposal, proposeStart } from '../../workflow/operations/start.ts'
import { workflowStatus } from '../../workflow/operations/status.ts'
import { workflowContext } from '../../workflow/session/context.ts'
import { NOTE_KINDS } from '../../workflow/state/events.ts'
import { type Call, described, flag, optionalText, type Tool, tool } from '../tool.ts'

const INTENT = optionalText("A workflow's id, or the start of it. By default, this session's")

/** Whoever calls a tool is an agent, even one that is not recognised, and so cannot approve its own work. */
const contextOf = ({ clone, session }: Call, intent: string | undefined): WorkflowContext => ({
  ...workflowContext(clone, session ?? { agent: 'mcp' }),
  intent: intent || undefined,
  recall: recallForStage,
})

const Details = z.object({
  text: optionalText('The description, feedback, reason, note, answer or learning'),
  question: optionalText("For answer: the open question's id"),
  scope: optionalText('For start, jump and scope: which stages to run. quick suits small work'),
  stage: optionalText('For start and jump: a stage, by slug or number'),
  phase: optionalText('For start and jump: a phase, by name or number'),
  kind: described(z.optional(z.enum(NOTE_KINDS)), 'For note'),
  confirm: flag('For jump, and for start with no scope: the user has seen the preview and agreed'),
})
type Move = (context: WorkflowContext, details: z.infer<typeof Details>) => Promise<Pick<Outcome, 'text'>>

const ifConfirmed = async (proposal: Proposal, isConfirmed: boolean | undefined) =>
  isConfirmed
    ? proposal.carryOut()
    : { text: `${proposal.text}\n\nNothing was changed. If the user agrees, call again with confirm: true.` }

const MOVES = {
  start: (context, { text = '', scope, stage, phase, confirm }) =>
    ifConfirmed(proposeStart(context, { description: text, scope, stage, phase }), confirm || scope !== undefined),
  resume: (context) => resumeIntent(context),
  done: finishStage,
  approve: approveStage,
  override: (context, { text }) => overrideGate(context, text),
  reject: (context, { text }) => stage.rejectStage(context, text),
  skip: (context, { text }) => stage.skipStage(context, text),
  redo: stage.redoStage,
  jump: async (context, { text, scope, stage, phase, confirm }) =>
    ifConfirmed(await proposeJump(context, { reason: text, scope, stage, phase }), confirm),
  scope: (context, { scope = '' }) => stage.changeScope(context, scope),
  note: (context, { kind, text = '' }) => addNote(context, kind, text),
  answer: (context, { question = '', text = '' }) => answerQuestion(context, question, text),
  learn: (context, { text = '' }) => addLearning(context, text),
  close: (context, { text }) => stage.closeIntent(context, { reason: text }),
} satisfies Record<string, Move>

const VIEWS = { status: workflowStatus, list: listIntents, summary: reportSummary, replay: reportReplay }

const keyOf = <Table extends object>(table: Table) => z.enum(Object.keys(table) as (keyof Table & string)[])

export const FLOW_TOOLS: Tool[] = [
  tool({
    name: 'flow_status',
    description:
      'Read a workflow: its stages (status), its figures (summary), its story (replay), or all workflows (list).',
    input: { view: described(z.optional(keyOf(VIEWS)), 'By default, status'), intent: INTENT },
    reads: true,
    run: async ({ view = 'status', intent }, call) => (await VIEWS[view](contextOf(call, intent))).text,
  }),
  tool({
    name: 'flow',
    description:
      'Do what `baton flow ACTION` does. resume says how to work the stage, done opens its gate, and answer closes an open question. approve and override only pass on what the user has decided. Checks run in the shell: git-baton flow check.',
    input: { action: keyOf(MOVES), intent: INTENT, ...Details.shape },
    run: async ({ action, intent, ...details }, call) => (await MOVES[action](contextOf(call, intent), details)).text,
  }),
]
