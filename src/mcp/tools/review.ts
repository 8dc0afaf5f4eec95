import { quotedRecords } from '../../memory/quote.ts'
import { fitted, outlineOf, USUAL_SCREEN } from '../../review/branch/outline.ts'
import { endsOf, readRange } from '../../review/branch/range.ts'
import { readReview } from '../../review/branch/review.ts'
import { reviewAsText } from '../../review/branch/text.ts'
import { flag, optionalText, type Tool, tool } from '../tool.ts'

export const REVIEW_TOOL: Tool = tool({
  name: 'review',
  description: 'What was asked, decided, dropped and left open on a branch, and the earlier decisions on its code.',
  input: {
    range: optionalText('A branch, a merge commit or A..B. By default this branch against main'),
    all: flag('Every line in full, not only one screen'),
  },
  reads: true,
  async run({ range, all }, { clone }) {
    const outline = outlineOf(
      await readReview(clone, await readRange(clone.repo, endsOf(clone.repo, range || undefined))),
    )
    return quotedRecords(reviewAsText(all ? outline : fitted(outline, USUAL_SCREEN)))
  },
})
