import type { Command } from '../shell/command.ts'

export const WORKFLOW_COMMANDS: Command[] = []
