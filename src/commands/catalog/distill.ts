import type { Command } from '../shell/command.ts'

export const DISTILL_COMMANDS: Command[] = []
