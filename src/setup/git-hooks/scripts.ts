import common from '../../../githooks/common.sh?raw'
import forward from '../../../githooks/forward.sh?raw'
import other from '../../../githooks/other.sh?raw'
import postCommit from '../../../githooks/post-commit?raw'
import postMerge from '../../../githooks/post-merge?raw'
import postRewrite from '../../../githooks/post-rewrite?raw'
import prePush from '../../../githooks/pre-push?raw'
import { sessionVariables } from '../../harness/shell-session.ts'
import type { GitHook } from '../../queue/git-event.ts'

/** Each hook is one whole file, so that the user's own still runs when all else of Baton has been deleted. */

const BODIES: Record<GitHook, string> = {
  'post-commit': postCommit,
  'post-rewrite': postRewrite,
  'post-merge': postMerge,
  'pre-push': prePush,
}

export const SHEBANG = '#!/bin/sh\n'
export const BLOCK = /^# >>> baton\b[\s\S]*?^# <<< baton\n/m

function block(hook: string, parts: readonly string[]): string {
  const lines = ['# >>> baton: written by `baton init`, and removed by `baton uninstall`.', `hook=${hook}`, ...parts]
  // A checkout of Baton's source may have given the scripts CRLF.
  return `${lines.join('\n')}# <<< baton\n`.replaceAll('\r', '')
}

export const hookBlock = (hook: GitHook): string =>
  block(hook, [`session_variables='${sessionVariables().join(' ')}'`, other, common, BODIES[hook]])

/** For a hook that Baton has no use for. */
export const forwardingBlock = (hook: string): string => block(hook, [other, forward])
