import type { Command } from '../shell/command.ts'

export const SEARCH_COMMANDS: Command[] = []
