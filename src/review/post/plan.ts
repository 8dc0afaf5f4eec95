import { listBranches } from '../../git/branches.ts'
import { existingCommits } from '../../git/reach.ts'
import { fetchUrl, usualRemote } from '../../git/remote.ts'
import type { Repo } from '../../git/repo.ts'
import type { Clone } from '../../memory/clone.ts'
import { readTips } from '../../memory/intake.ts'
import { notFetched } from '../../memory/sync/state.ts'
import { UsageError, UserError } from '../../util/errors.ts'
import { isTrunkName } from '../../util/trunks.ts'
import { reviewAsMarkdown } from '../branch/markdown.ts'
import { fitted, hasMemory, outlineOf, USUAL_SCREEN } from '../branch/outline.ts'
import { type Ends, endsOf, readRange } from '../branch/range.ts'
import { readReview } from '../branch/review.ts'
import { requireSameAudience } from './audience.ts'
import { type FindRequest, type PullRequest, projectAt } from './forge.ts'
import { findOnGitHub } from './github.ts'
import { findOnGitLab } from './gitlab.ts'

/** How Baton knows its comment again. It is hidden when the comment is shown. */
const MARKER = '<!-- baton review -->'

const FORGES = new Map([
  ['github', findOnGitHub],
  ['gitlab', findOnGitLab],
])

function forgeOf({ repo, settings }: Clone, named: string | undefined): FindRequest {
  const url = fetchUrl(repo, usualRemote(settings) ?? 'origin')
  const forge = FORGES.get(named ?? (projectAt(url)?.host.includes('gitlab') ? 'gitlab' : 'github'))
  if (!forge) throw new UsageError(`--forge takes ${[...FORGES.keys()].join(' or ')}, not "${named}".`)
  return forge
}

/** What the request holds on the forge, which may be less than the local branch does. */
function endsOfRequest(repo: Repo, { url, baseBranch, branch, head }: PullRequest): Ends {
  const tips = listBranches(repo).filter(({ name }) => name === baseBranch)
  const pushed = tips.filter(({ isRemote }) => isRemote)
  const bases = (pushed.length > 0 ? pushed : tips).map(({ tip }) => tip)
  if (bases.length === 0 || existingCommits(repo, [head]).length === 0) {
    const lacking = bases.length === 0 ? `${baseBranch}, the base` : 'the last commit'
    throw new UserError(`This clone lacks ${lacking} of ${url}.`, { hint: 'Fetch it, and run this again.' })
  }
  return {
    label: `${baseBranch}..${branch}`,
    head,
    bases,
    branch: isTrunkName(branch) ? undefined : branch,
    isOpen: true,
  }
}

export interface PostRequest {
  range?: string
  number?: number
  forge?: string
}

export interface PostPlan {
  url: string
  /** `none`: the memory has nothing to say. */
  action: 'create' | 'update' | 'unchanged' | 'none'
  body: string
  post(): void
}

/** Works out the comment, and writes nothing. */
export async function planPost(clone: Clone, { range: typed, number, forge }: PostRequest): Promise<PostPlan> {
  const { repo } = clone
  const find = forgeOf(clone, forge)
  const named = typed === undefined ? undefined : endsOf(repo, typed)
  if (named && !named.branch && !number)
    throw new UsageError(`"${typed}" ends at no branch, so name its pull request with --pr.`)
  // A review made from half the history would replace a whole one.
  const unfetched = notFetched(clone)
  if (unfetched) throw new UserError(unfetched)
  const request = find(repo, number?.toString() ?? named?.branch)
  requireSameAudience(clone, request)
  const range = await readRange(repo, named && typed?.includes('..') ? named : endsOfRequest(repo, request))
  if (range.isCutShort)
    throw new UserError('This clone is shallow and ends inside the range.', { hint: 'Run: git fetch --unshallow' })

  const review = await readReview(clone, range)
  const body = `${MARKER}\n\n${reviewAsMarkdown(fitted(outlineOf(review), USUAL_SCREEN))}`
  const posted = request.ownComments().find((comment) => comment.body.startsWith(MARKER))
  const { ours, theirs } = readTips(clone)
  // An emptied review must replace the comment, as after `forget`, but not where the whole memory is missing.
  const isWorthPosting = posted ? Boolean(ours ?? theirs) : hasMemory(review)
  const change = posted?.body.trim() === body ? 'unchanged' : posted ? 'update' : 'create'
  const action = isWorthPosting ? change : 'none'
  return { url: request.url, action, body, post: () => request.write(body, posted?.id) }
}
