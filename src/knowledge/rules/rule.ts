import * as z from 'zod/mini'
import { Identifier } from '../../memory/fields.ts'

/** A standing rule: something that an agent is told in every session, or at every file that it is tied to. */
export interface Rule {
  id: string
  /** Without the words that name its paths. */
  text: string
  /** Files, folders or globs, from the top of the repository. A rule with none holds everywhere. */
  paths: string[]
  /** `proposed` holds for its author, and is a suggestion to everyone else. */
  scope: 'team' | 'personal' | 'proposed'
  author: string
  email: string
  time: string
  /** For a proposal, the user's own words. */
  quote?: string
  /** For a personal rule, whether it holds in the user's other projects too. */
  everywhere?: boolean
  /** The suggestions that it was accepted from. */
  settles?: Settled
}

/**
 * Names suggestions without any of their words. A suggestion's id can change as more is said, so the ids of the
 * items that it quotes name it too. Those are the same in every clone and after every capture.
 */
export const Settled = z.object({ suggestions: z.array(Identifier), items: z.array(Identifier) })
export type Settled = z.infer<typeof Settled>

const APPLIES_TO = / \(applies to (`[^`]+`(?:, `[^`]+`)*)\)$/

/** The paths are part of the line, so that they survive `baton edit` and an older release shows them. */
export const lineOfRule = ({ text, paths }: Pick<Rule, 'text' | 'paths'>): string =>
  paths.length > 0 ? `${text} (applies to ${paths.map((path) => `\`${path}\``).join(', ')})` : text

export function ruleOfLine(line: string): Pick<Rule, 'text' | 'paths'> {
  const match = APPLIES_TO.exec(line)
  return { text: line.slice(0, match?.index), paths: match?.[1]?.slice(1, -1).split('`, `') ?? [] }
}

/** Letters and digits alone, so that markup, wrapping and letter case do not tell two texts apart. */
export const bareWords = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\s!-/:-@[-`{-~\u00a0\u00ad\u2000-\u206f\u3000-\u3002]+/g, ' ')
    .trim()
