import type { Command } from '../shell/command.ts'

export const SETUP_COMMANDS: Command[] = []
