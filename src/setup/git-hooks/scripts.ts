import common from '../../../githooks/common.sh?raw'
import forward from '../../../githooks/forward.sh?raw'
import other from '../../../githooks/other.sh?raw'
import postCommit from '../../../githooks/post-commit?raw'
import postMerge from '../../../githooks/post-merge?raw'
import postRewrite from '../../../githooks/post-rewrite?raw'
import prePush from '../../../githooks/pre-push?raw'
import push from '../../../githooks/push.sh?raw'
import referenceTransaction from '../../../githooks/reference-transaction?raw'
import { sessionVariables } from '../../harness/shell-session.ts'
import { type GitHook, REF_HOOK } from '../../queue/git-event.ts'

/** The text of Baton's hooks. Each is one self-contained file, so it still succeeds when the rest of Baton is deleted. */

/** How git finds a hook: in its hooks folder, through git's config, or in a folder that stands in for the user's. */
export type Place = 'folder' | 'config' | 'redirect'

/** The events for which the reference-transaction hook stands in. */
export type Covers = 'commits' | 'pushes' | 'commits pushes'

const BODIES: Record<GitHook, string[]> = {
  'post-commit': [postCommit],
  'post-rewrite': [postRewrite],
  'post-merge': [postMerge],
  'pre-push': [push, prePush],
}

function block(hook: string, place: Place, parts: readonly string[]): string {
  const heading = '# >>> baton: written by `baton init`, and removed by `baton uninstall`.'
  // A checkout of Baton's source may have given the scripts CRLF.
  return `${[heading, `hook=${hook} place=${place}`, ...parts].join('\n')}# <<< baton\n`.replaceAll('\r', '')
}

const library = () => [`session_variables='${sessionVariables().join(' ')}'`, other, common]

export const hookBlock = (hook: GitHook, place: Place): string => block(hook, place, [...library(), ...BODIES[hook]])

export function refHookBlock(covers: Covers, place: Place): string {
  const body = [`covers='${covers}'`, ...library(), push, referenceTransaction]
  // Git calls this hook several times for each change. Only a hook of the user's needs any call but the last.
  return block(REF_HOOK, place, place === 'redirect' ? body : ['if [ "$1" = committed ]; then', ...body, 'fi\n'])
}

/** For a hook that Baton has no use for, and only passes on to the user's. */
export const forwardingBlock = (hook: string): string => block(hook, 'redirect', [other, forward])
