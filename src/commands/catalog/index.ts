import type { Command } from '../shell/command.ts'
import { AMEND_COMMANDS } from './amend.ts'
import { CONNECT_COMMANDS } from './connect.ts'
import { HANDOVER_COMMANDS } from './handover.ts'
import { internalCommands } from './internal.ts'
import { LINE_COMMANDS } from './lines.ts'
import { RECALL_COMMANDS } from './recall.ts'
import { REMEMBER_COMMANDS } from './remember.ts'
import { REVIEW_COMMANDS } from './review.ts'
import { RULES_COMMANDS } from './rules.ts'
import { SETUP_COMMANDS } from './setup.ts'
import { WORKFLOW_COMMANDS } from './workflow.ts'

export const COMMANDS: Command[] = [
  ...SETUP_COMMANDS,
  ...REMEMBER_COMMANDS,
  ...RULES_COMMANDS,
  ...AMEND_COMMANDS,
  ...RECALL_COMMANDS,
  ...REVIEW_COMMANDS,
  ...LINE_COMMANDS,
  ...HANDOVER_COMMANDS,
  ...WORKFLOW_COMMANDS,
  ...CONNECT_COMMANDS,
  ...internalCommands(() => COMMANDS),
]
