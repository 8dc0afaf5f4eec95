import { accessSync, constants } from 'node:fs'
import { decodeText, NOT_TEXT } from '../../util/encoding.ts'
import { codeOf } from '../../util/errors.ts'
import { readBytes } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import { Unchangeable } from './format.ts'
import { bytesBefore, type Written } from './manifest.ts'
import { savedText } from './saved-text.ts'
import { formatOf, type Target } from './targets.ts'

/** What is to become of a file. Planning writes nothing, so `doctor` can ask too. */
export type Plan =
  | { action: 'none' }
  /** `bytes` is undefined to delete the file. `replaced` says that another version's entries make way. */
  | { action: 'write'; found: Buffer | undefined; bytes: Buffer | undefined; replaced?: boolean }
  /** The reason completes a sentence that starts with the file's name. A `fault` is for the user to mend. */
  | { action: 'leave'; reason: string; fault: boolean }

const NOTHING: Plan = { action: 'none' }
const UNREADABLE: Plan = { action: 'leave', reason: NOT_TEXT, fault: true }
const PROGRAM = 'git-baton'

const leave = (reason: string): Plan => ({ action: 'leave', reason, fault: false })

function orLeave(path: string, plan: (found: Buffer | undefined) => Plan): Plan {
  try {
    const planned = plan(readBytes(path))
    if (planned.action === 'write' && planned.found) accessSync(path, constants.W_OK)
    return planned
  } catch (error) {
    if (error instanceof Unchangeable) return { action: 'leave', reason: error.message, fault: true }
    if (!codeOf(error)) throw error
    const reason = codeOf(error) === 'EISDIR' ? 'is a folder' : `cannot be changed (${codeOf(error)})`
    return { action: 'leave', reason, fault: true }
  }
}

function addFile(content: string, found: Buffer | undefined, written: Written | undefined): Plan {
  if (found && decodeText(found) === content) return NOTHING
  if (found && !decodeText(found).includes(PROGRAM)) return leave("is not Baton's")
  if (found && written && written.after !== hashOf(found)) return leave('has your edits')
  return { action: 'write', found, bytes: Buffer.from(content) }
}

export const planInstall = (target: Target, written: Written | undefined): Plan =>
  orLeave(target.path, (found) => {
    if (target.content !== undefined) return addFile(target.content, found, written)
    const saved = savedText(found ?? Buffer.alloc(0))
    if (!saved) return UNREADABLE
    const { text, replaced } = formatOf(target).add(saved.text, target.settings)
    return text === saved.text ? NOTHING : { action: 'write', found, bytes: saved.encode(text), replaced }
  })

function removeFile({ content, name }: Target, found: Buffer, written: Written | undefined): Plan {
  const text = decodeText(found)
  if (!text.includes(PROGRAM) && text !== content) return NOTHING
  const isUnedited = text === content || (!written && name.includes('baton'))
  if (isUnedited) return { action: 'write', found, bytes: written && bytesBefore(written) }
  return leave(written ? 'has your edits' : 'is not as this version of Baton writes it')
}

/** Puts back what `init` found if nobody has changed the file since, and otherwise takes out only Baton's part. */
export const planRemoval = (target: Target, written: Written | undefined): Plan =>
  orLeave(target.path, (found) => {
    if (!found) return NOTHING
    const before = written && bytesBefore(written)
    if (written?.after === hashOf(found)) return { action: 'write', found, bytes: before }
    if (target.content !== undefined) return removeFile(target, found, written)
    if (!decodeText(found).includes('baton')) return NOTHING
    const saved = savedText(found)
    if (!saved) return UNREADABLE
    const text = formatOf(target).remove(saved.text, target.settings, before && savedText(before)?.text)
    if (text === saved.text) return NOTHING
    return { action: 'write', found, bytes: text === undefined ? undefined : saved.encode(text) }
  })
