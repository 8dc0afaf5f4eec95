import { spawn } from 'node:child_process'
import type { HookEvent, HookInput, Origin } from '../../harness/harness.ts'
import { reachesFolder } from '../../sessions/coverage.ts'
import { setPrivateEverywhere } from '../../sessions/private.ts'
import type { SessionRef } from '../../sessions/session-ref.ts'
import { isDisabled } from '../../sessions/watching.ts'

interface Call {
  event: HookEvent
  input: HookInput
  origin: Origin | undefined
}

/**
 * For a session in a folder that is no repository, such as the one that holds several. After each turn a detached
 * process tells the repositories that it changed. False where Baton is not set up for the folder.
 */
export function followOutside(session: SessionRef, { event, input, origin }: Call): boolean {
  const folder = input.project ?? input.cwd ?? process.cwd()
  if (!reachesFolder(origin, folder)) return false
  if (isDisabled(process.env)) setPrivateEverywhere(session)
  else if (event === 'stop' || event === 'session-end') {
    const words = ['--announce-visits', session.agent, session.id, event, folder, input.transcript ?? '']
    spawn(process.execPath, [process.argv[1] ?? '', ...words], { detached: true, stdio: 'ignore', windowsHide: true })
      .on('error', () => {}) // each repository also searches for its visitors
      .unref()
  }
  return true
}
