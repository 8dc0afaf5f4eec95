import type { Skill } from '../harness.ts'

/** A SKILL.md. The values are written as JSON, which YAML reads alike. */
export function skillFile(skill: Skill, body = skill.instructions, extra: Record<string, unknown> = {}): string {
  const fields = Object.entries({ description: skill.description, ...extra })
  const frontMatter = fields.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join('')
  return `---\nname: ${skill.name}\n${frontMatter}---\n\n${body.trim()}\n`
}
