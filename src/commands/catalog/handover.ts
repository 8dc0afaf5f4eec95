import type { Command } from '../shell/command.ts'

export const HANDOVER_COMMANDS: Command[] = []
