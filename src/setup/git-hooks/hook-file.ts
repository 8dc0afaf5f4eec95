import { lstatSync, rmSync } from 'node:fs'
import { readBytes, writeAtomically } from '../../util/files.ts'
import { isExecutable } from '../files/disk.ts'

/** Baton's block in a hook file. Whatever else the file holds belongs to someone else, and is kept. */

const SHEBANG = '#!/bin/sh\n'
/** It also matches a block that an editor gave CRLF, or that was cut short. */
const BLOCK = /^# >>> baton\b[\s\S]*?(?:^# <<< baton\r?\n|(?![\s\S]))/m

export const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false })

interface HookFile {
  before: string
  block: string
  after: string
}

/** Undefined unless the path is a file with Baton's block. Latin-1 keeps the bytes of the other lines. */
export function readHookFile(path: string): HookFile | undefined {
  const text = (entryAt(path)?.isFile() && readBytes(path)?.toString('latin1')) || ''
  const match = BLOCK.exec(text)
  if (!match) return undefined
  return { before: text.slice(0, match.index), block: match[0], after: text.slice(match.index + match[0].length) }
}

const hasCommands = (text: string) => /^[ \t]*[^#\s]/m.test(text)

/** Whether someone has added lines of their own to a hook of Baton's. */
export const hasOtherLines = ({ before, after }: HookFile): boolean =>
  (before.replace(/^#!.*/, '') + after).trim() !== ''

/** Whether Baton can have this path. Commands in front of its block could exit or use up stdin before the block runs. */
export function isFree(path: string): boolean {
  const file = readHookFile(path)
  return file ? !hasCommands(file.before) : !entryAt(path)
}

const withShebang = (before: string) => SHEBANG + before.replace(/^#!.*\r?\n/, '')

/** Why the file does not run this block, as the end of a sentence, or undefined if it does. */
export function faultOf(path: string, block: string): string | undefined {
  const file = readHookFile(path)
  if (!file) return 'is missing'
  if (!isExecutable(path)) return 'is not executable'
  return file.block === block && file.before.startsWith(SHEBANG) ? undefined : 'is out of date or damaged'
}

const write = (path: string, text: string) => writeAtomically(path, Buffer.from(text, 'latin1'), { mode: 0o755 })

export function writeBlock(path: string, block: string): void {
  const { before = '', after = '' } = readHookFile(path) ?? {}
  write(path, withShebang(before) + block + after)
}

/** Deletes the file if the block was all that it held. */
export function removeBlock(path: string): void {
  const file = readHookFile(path)
  if (file && hasOtherLines(file)) write(path, file.before + file.after)
  else if (file) rmSync(path)
}
