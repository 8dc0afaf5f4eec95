import type { Command } from '../shell/command.ts'
import { DISTILL_COMMANDS } from './distill.ts'
import { HANDOVER_COMMANDS } from './handover.ts'
import { HISTORY_COMMANDS } from './history.ts'
import { MEMORY_COMMANDS } from './memory.ts'
import { REVIEW_COMMANDS } from './review.ts'
import { SEARCH_COMMANDS } from './search.ts'
import { SETUP_COMMANDS } from './setup.ts'
import { SYNC_COMMANDS } from './sync.ts'
import { TOOLS_COMMANDS } from './tools.ts'
import { WORKFLOW_COMMANDS } from './workflow.ts'

export const COMMANDS: Command[] = [
  ...SETUP_COMMANDS,
  ...MEMORY_COMMANDS,
  ...DISTILL_COMMANDS,
  ...SEARCH_COMMANDS,
  ...SYNC_COMMANDS,
  ...HISTORY_COMMANDS,
  ...REVIEW_COMMANDS,
  ...HANDOVER_COMMANDS,
  ...WORKFLOW_COMMANDS,
  ...TOOLS_COMMANDS,
]
