import type { Command } from '../shell/command.ts'

export const MEMORY_COMMANDS: Command[] = []
