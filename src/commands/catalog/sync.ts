import type { Command } from '../shell/command.ts'

export const SYNC_COMMANDS: Command[] = []
