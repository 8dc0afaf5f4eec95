import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Env, Harness } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { promptLast } from '../shared/launch.ts'
import { homeOf } from '../shared/places.ts'
import { commonInput, contextWithNotice } from '../shared/protocol.ts'

export const kiroHome = (env: Env): string => env.KIRO_HOME || join(homeOf(env), '.kiro')
export const sessionsFolder = (env: Env): string => join(kiroHome(env), 'sessions')

const transcriptOf = (id: string, env: Env): string | undefined =>
  listFolder(sessionsFolder(env))
    .map((name) => join(sessionsFolder(env), name, name === 'cli' ? `${id}.jsonl` : `${id}/messages.jsonl`))
    .find(existsSync)

export const kiro: Harness = {
  name: 'kiro',
  label: 'Kiro',
  tested: false,
  briefLimit: 3000,
  briefOn: { start: 'session-start', compact: 'prompt' },
  keepsBrief: true,
  compactionMark: /"kind":\s*"summarization"/,

  parsePayload(_event, payload, env) {
    const input = commonInput(fieldsOf(payload))
    const sessionId = input.sessionId ?? stringOf(env.KIRO_SESSION_ID)
    return { ...input, sessionId, transcript: input.transcript ?? (sessionId && transcriptOf(sessionId, env)) }
  },
  formatOutput: (event, output) => (event === 'session-start' || event === 'prompt' ? contextWithNotice(output) : ''),

  shellSession: (env) => (env.KIRO_SESSION_ID ? { id: env.KIRO_SESSION_ID } : undefined),
  launch: (prompt, passed) => ({ program: 'kiro-cli', args: ['chat', ...promptLast(prompt, passed)] }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
