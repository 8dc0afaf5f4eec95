import { randomBytes } from 'node:crypto'
import { MEMORY } from './sandbox.ts'

/** Commits files to the memory without Baton, as a teammate or a newer version might have. */
export function plant(repo, files) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
  const changes = Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`)
  const header = `commit ${MEMORY}\ncommitter Mallory <mallory@example.com> 1700000000 +0000\n${data('Planted')}`
  repo.must('git', ['fast-import', '--quiet'], `${header}from ${repo.tip()}\n${changes.join('')}`)
}

/** One line of an audit log. */
export function storedEvent(type, data, envelope = {}) {
  const who = { author: 'Mallory', email: 'mallory@example.com' }
  const event = { id: randomBytes(8).toString('hex'), type, clock: 1, time: '2026-01-01T10:00:00.000Z', ...who }
  return `${JSON.stringify({ ...event, ...envelope, data })}\n`
}
