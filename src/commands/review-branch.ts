import type { Clone } from '../memory/clone.ts'
import { reviewAsMarkdown } from '../review/branch/markdown.ts'
import { fitted, outlineOf, type Screen, USUAL_SCREEN } from '../review/branch/outline.ts'
import { endsOf, readRange } from '../review/branch/range.ts'
import { readReview } from '../review/branch/review.ts'
import { reviewAsText } from '../review/branch/text.ts'
import { planPost } from '../review/post/plan.ts'
import { UsageError } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action, Arguments, Report } from './shell/command.ts'
import { declined } from './shell/confirm.ts'
import { paint } from './shell/terminal.ts'

const SMALLEST_SCREEN: Screen = { rows: 24, columns: 80 }

function screenOfTerminal(): Screen {
  const { rows, columns } = process.stdout
  if (!rows || !columns) return USUAL_SCREEN
  return { rows: Math.max(rows, SMALLEST_SCREEN.rows), columns: Math.max(columns, SMALLEST_SCREEN.columns) }
}

async function post(clone: Clone, args: Arguments): Promise<Report> {
  const plan = await planPost(clone, { range: args.operands[0], number: args.count('pr'), forge: args.text('forge') })
  const { url, action, body } = plan
  const json = { url, action, body }
  if (action === 'none') return { json, text: `Nothing was posted: the memory has nothing on ${url}.` }
  if (action === 'unchanged') return { json, text: `The comment on ${url} is up to date.` }
  const intent = action === 'create' ? 'adds a comment to' : 'replaces your comment on'
  const text = `${body}\n\nThis ${intent} ${url}, for all who can read that.`
  const refusal = await declined(args, 'Post it?', { text, json })
  if (refusal) return refusal
  plan.post()
  return {
    json: { ...json, confirmed: true },
    text: `${action === 'create' ? 'Added a' : 'Updated the'} comment on ${url}.`,
  }
}

export const review: Action = async (args) => {
  const isPost = args.flag('post')
  const misplaced = (isPost ? ['all'] : ['pr', 'forge']).find(args.flag)
  if (misplaced) throw new UsageError(`--${misplaced} ${isPost ? 'does not go with' : 'needs'} --post.`)
  const clone = await openClone()
  if (isPost) return post(clone, args)

  const json = await readReview(clone, await readRange(clone.repo, endsOf(clone.repo, args.operands[0])))
  const shown = (screen: Screen) => (args.flag('all') ? outlineOf(json) : fitted(outlineOf(json), screen))
  if (args.flag('markdown')) return { json, text: reviewAsMarkdown(shown(USUAL_SCREEN)) }
  const text = reviewAsText(shown(screenOfTerminal()), (heading) => paint('bold', heading))
  const hint = json.commits.length === 0 ? '\nTo review other work, name a branch, a merge commit or a range.' : ''
  return { json, text: text + hint, page: true }
}
