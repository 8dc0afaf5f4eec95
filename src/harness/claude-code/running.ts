import { join } from 'node:path'
import { listFolder, readJson } from '../../util/files.ts'
import { isRunning } from '../../util/lock.ts'
import type { Env } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { peek } from '../shared/peek.ts'
import { configFolder, isProjectOf, projectsFolder, transcriptsIn } from './folders.ts'

const TAIL_BYTES = 1024 * 1024
const TRANSCRIPTS_TRIED = 8

const sessionOfProcess = (pid: number, env: Env): string | undefined =>
  stringOf(fieldsOf(readJson(join(configFolder(env), 'sessions', `${pid}.json`))).sessionId)

/** A killed process leaves its file behind. */
export const openSessions = (env: Env): string[] =>
  listFolder(join(configFolder(env), 'sessions'))
    .map((name) => Number(/^(\d+)\.json$/.exec(name)?.[1]))
    .filter((pid) => pid > 0 && isRunning(pid))
    .flatMap((pid) => sessionOfProcess(pid, env) ?? [])

function sessionOfToolUse(toolUseId: string, env: Env): string | undefined {
  const project = env.CLAUDE_PROJECT_DIR || process.cwd()
  return listFolder(projectsFolder(env))
    .filter((name) => isProjectOf(name, project))
    .flatMap((name) => transcriptsIn(join(projectsFolder(env), name)).slice(0, TRANSCRIPTS_TRIED))
    .find(({ path, size }) => peek(path, TAIL_BYTES, Math.max(0, size - TAIL_BYTES)).includes(`"${toolUseId}"`))?.id
}

/** An MCP server outlives a clear, so the session id in its environment cannot be trusted. */
export function callingSession(env: Env, meta: Record<string, unknown>): string | undefined {
  const toolUseId = stringOf(meta['claudecode/toolUseId'])
  return sessionOfProcess(process.ppid, env) ?? (toolUseId && sessionOfToolUse(toolUseId, env))
}
