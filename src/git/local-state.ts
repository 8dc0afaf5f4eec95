import { join } from 'node:path'
import type { Repo } from './repo.ts'

/**
 * Every name in Baton's local state. The functions that make its paths take no other, so a new file starts here.
 * The shims in `githooks/` spell some of these names too.
 */

interface Place {
  holds: string
  /** For a folder whose files can all be done without: how many of the newest the worker leaves. */
  keeps?: number
}

/** In `baton/` of the common git folder, which all the worktrees of a clone share. */
export const CLONE_STATE = {
  'clone-id': { holds: "The name of this clone's logs" },
  'installed.json': { holds: 'What `init` changed' },
  bin: { holds: "The hooks' launcher" },
  adopted: { holds: 'The mark of a clone that has Baton only through a global set-up or a plugin' },
  'past-captured': { holds: 'The mark that `init` has captured the sessions from before it' },
  'main-patterns': { holds: 'The redaction patterns that were last committed on the main branch' },
  since: { holds: 'When Baton began to watch this clone' },
  uninstalled: { holds: 'The mark that `uninstall` leaves' },

  queue: { holds: 'Jobs that wait for their commit' },
  failed: { holds: 'Jobs that were set aside' },
  waking: { holds: 'The mark of a git hook that is starting the worker' },
  rewrites: { holds: 'The commits that an amend or a rebase replaced' },
  now: { holds: 'A file that the git hooks write, to learn the time from its date' },
  'push-gave-up': { holds: 'The process id of the last `git push` whose sync failed' },
  'lfs-hooks': { holds: 'The hooks of Git LFS, on their way to the hooks folder' },
  tips: { holds: 'A mark for each branch tip that is not recorded yet', keeps: 200 },

  sessions: { holds: 'A folder for each session, with the files of `SessionFile`' },
  seen: { holds: 'The sessions whose hooks fired', keeps: 200 },
  visitors: { holds: 'The sessions that began in another folder and worked here' },
  'visitors-sought': { holds: 'When the folders above were last searched for such sessions' },
  visited: { holds: "The other repositories in which this clone's sessions worked" },
  told: { holds: 'What each session was told, by id, and the files that it touched', keeps: 200 },
  terminals: { holds: 'The last session in each terminal', keeps: 50 },
  reminders: { holds: 'What a commit is to tell each session that has recorded nothing', keeps: 200 },
  calls: { holds: "Each session's hook calls, by which a hook that is installed twice acts once", keeps: 50 },
  fired: { holds: 'When each hook of each agent last ran' },
  captured: { holds: 'The transcripts that had nothing new at the time of this file' },
  readings: { holds: 'How far each transcript was read, with its redacted turns', keeps: 30 },
  private: { holds: 'The sessions that are kept out' },
  'model-due': { holds: 'The sessions that wait for a model' },
  'model-usage': { holds: 'What the model cost, in a file for each day', keeps: 400 },

  intents: { holds: 'The intent that each session works on', keeps: 1000 },
  gates: { holds: 'When each gate was first met', keeps: 1000 },
  purges: { holds: 'Purges that are not finished yet' },
  'synced-tip': { holds: 'The tip of the memory that the remote is known to have' },
  'fetch-tried': { holds: 'When a fetch was last tried' },
  'fetch-answered': { holds: 'The ref that the remote last answered for' },
  'used-refs': { holds: 'Each value of `memory.remote_ref` that this clone has synced with' },
  'sharing-told': { holds: 'The mark that the user was told that this clone does not share' },

  cache: { holds: "Listings, the indexes of search and recall, the brief's digest and the page of `view`" },
  'problems.jsonl': { holds: 'What hooks and the worker swallowed' },
  'problems.mentioned': { holds: 'The last problem that a session was told of' },

  'worker.lock': { holds: 'The process that empties the queue' },
  'hooks.lock': { holds: 'The process that installs the git hooks' },
  'seen.lock': { holds: 'The hook that updates `seen`' },
  'write.lock': { holds: 'The process that writes to the memory' },
  'sync.lock': { holds: 'The process that syncs' },
  'model.lock': { holds: 'The process that asks a model' },
  'record.lock': { holds: 'The process that saves a record folder' },
  'pickup.lock': { holds: 'The process that picks up a handover' },
} as const satisfies Record<string, Place>

/** `MEMORY.<id>.md` is the index while `baton edit` has it open. */
export type CloneStateName = keyof typeof CLONE_STATE | `MEMORY.${string}.md`

/** In `sessions/<session>/`. */
export type SessionFile =
  | 'captured.json' // how much of the transcript the last capture covered
  | 'events.jsonl' // life-cycle events that wait for a capture
  | 'glance' // the session's row in a listing
  | 'scanned' // how far the hooks have looked through the transcript
  | 'model-usage.jsonl' // what the model cost for this session
  | `notebook-${number}` // the model's notes so far

/** In `baton/` of one worktree's own git folder. */
type WorkTreeStateName =
  | 'intent.json' // the intent that this worktree works on
  | 'pickup.json' // the journal of a pickup that is under way
  | 'restoring' // the files that a pickup is about to put in place

export const workTreeStatePath = (repo: Repo, name: WorkTreeStateName): string => join(repo.gitDir, 'baton', name)
