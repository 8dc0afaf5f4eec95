import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Env, Harness } from '../harness.ts'
import { fieldsOf, listOf, stringOf } from '../shared/fields.ts'
import { promptLast } from '../shared/launch.ts'
import { homeOf } from '../shared/places.ts'
import { commonInput, contextWithNotice } from '../shared/protocol.ts'

export const cursorHome = (env: Env): string => join(homeOf(env), '.cursor')
export const projectsFolder = (env: Env): string => join(cursorHome(env), 'projects')
export const slugOf = (path: string): string => path.replace(/^\//, '').replace(/[^a-zA-Z0-9]/g, '-')
export const transcriptsFolder = (slug: string, env: Env): string =>
  join(projectsFolder(env), slug, 'agent-transcripts')

/** The CLI and the editor lay their files out differently. */
export const transcriptIn = (folder: string, id: string): string | undefined =>
  [join(folder, id, `${id}.jsonl`), join(folder, `${id}.jsonl`)].find(existsSync)

export const cursor: Harness = {
  name: 'cursor',
  label: 'Cursor',
  tested: false,
  // No limit is documented.
  briefLimit: 10_000,
  // No hook that follows a compaction can add context.
  briefOn: { start: 'session-start' },

  parsePayload(_event, payload, env) {
    const fields = fieldsOf(payload)
    const input = commonInput(fields)
    const sessionId = stringOf(fields.conversation_id) ?? input.sessionId
    const cwd = stringOf(listOf(fields.workspace_roots)[0]) ?? input.cwd
    const found = sessionId && cwd && transcriptIn(transcriptsFolder(slugOf(cwd), env), sessionId)
    return { ...input, sessionId, cwd, transcript: input.transcript ?? found }
  },
  formatOutput(event, output) {
    const text = contextWithNotice(output)
    return event === 'session-start' && text ? JSON.stringify({ additional_context: text }) : ''
  },

  shellSession: (env) =>
    env.CURSOR_AGENT || env.CURSOR_CONVERSATION_ID ? { id: stringOf(env.CURSOR_CONVERSATION_ID) } : undefined,
  launch: (prompt, passed) => ({ program: 'agent', args: promptLast(prompt, passed) }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
