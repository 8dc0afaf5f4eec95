import * as z from 'zod/mini'
import { describeOutcomes, describeRules } from '../../knowledge/rules/describe.ts'
import { listRules } from '../../knowledge/rules/list.ts'
import { pathOfRule } from '../../knowledge/rules/paths.ts'
import { settleRules } from '../../knowledge/rules/settle.ts'
import { readMemory } from '../../memory/intake.ts'
import { quotedRecords } from '../../memory/quote.ts'
import { noteOnStaleBlocks } from '../../setup/export-rules.ts'
import { paragraphs } from '../../util/text.ts'
import { described, flag, optionalText, type Tool, tool } from '../tool.ts'

const Verdict = z.object({
  action: z.enum(['accept', 'dismiss']),
  id: optionalText('From list_rules. Leave it out to add a new rule'),
  text: optionalText('The rule as one sentence, if it is new or reworded'),
  audience: described(
    z.optional(z.enum(['team', 'here', 'personal'])),
    'Whom it binds: the team (the default for a suggestion), this user in this repository, or this user everywhere',
  ),
  paths: described(z.optional(z.array(z.string())), 'Files, folders or patterns, if it holds only there'),
})

export const RULES_TOOLS: Tool[] = [
  tool({
    name: 'list_rules',
    description:
      'The standing rules, and then suggested ones with the words that users said. A suggestion binds nobody.',
    input: { all: flag('Also the dismissed suggestions') },
    reads: true,
    run: async ({ all }, { clone }) =>
      quotedRecords(describeRules(await listRules(clone, await readMemory(clone), { all }))),
  }),
  tool({
    name: 'settle_rules',
    description:
      'Accept, reword or dismiss rules and suggestions, all in one call. Only pass on what the user decided.',
    input: { verdicts: described(z.array(Verdict).check(z.minLength(1)), 'One for each rule') },
    async run(input, { clone, session }) {
      const { repo } = clone
      const verdicts = input.verdicts.map(({ id, text, paths, ...rest }) => ({
        ...rest,
        id: id || undefined,
        text: text || undefined,
        paths: paths?.map((typed) => pathOfRule(repo, repo.root, typed)),
      }))
      const outcomes = await settleRules(clone, verdicts, session)
      return paragraphs(quotedRecords(describeOutcomes(outcomes)), await noteOnStaleBlocks(clone))
    },
  }),
]
