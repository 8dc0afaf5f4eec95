import type { Command } from '../shell/command.ts'

export const REVIEW_COMMANDS: Command[] = []
