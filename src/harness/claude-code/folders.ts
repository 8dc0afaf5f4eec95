import { join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Env, Transcript } from '../harness.ts'
import { homeOf, transcriptAt } from '../shared/places.ts'

/** A longer name is cut here and given a hash, which differs between versions. */
const MAX_NAME_LENGTH = 200

export const configFolder = (env: Env): string => env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude')

export const projectsFolder = (env: Env): string => join(configFolder(env), 'projects')

/** How the name of the folder that holds the sessions started in `path` begins. Several paths may share it. */
export const projectName = (path: string): string =>
  path
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, MAX_NAME_LENGTH)

export const isProjectOf = (name: string, path: string): boolean => name.slice(0, MAX_NAME_LENGTH) === projectName(path)

/** Newest first. Early versions kept subagents' transcripts here too. */
export const transcriptsIn = (folder: string): Transcript[] =>
  listFolder(folder)
    .filter((name) => name.endsWith('.jsonl') && !name.startsWith('agent-'))
    .flatMap((name) => transcriptAt(name.slice(0, -'.jsonl'.length), join(folder, name)) ?? [])
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
