import { resolve } from 'node:path'
import { expect } from 'vitest'
import { sandbox } from './sandbox.ts'

/** A new teammate's clone of the frozen remote with this name. */
export function cloneOfFrozen(name) {
  const box = sandbox()
  const origin = box.folder('origin.git', 'Forge')
  origin.git('clone', '-q', '--mirror', resolve(import.meta.dirname, `../fixtures/${name}.bundle`), '.')
  return { origin, carol: box.clone(origin, 'carol', { person: 'Carol' }) }
}

/** Each command says what it said when the fixture was frozen, with no warning, and every type of event is there. */
export function expectAsFrozen(place, frozen) {
  for (const [command, printed] of Object.entries(frozen.printed)) {
    const { stdout, stderr } = place.tryBaton(...command.split(' '), '--json')
    expect(stderr, command).toBe('')
    expect(JSON.parse(stdout), command).toMatchObject(printed)
  }
  expect([...new Set(place.events().map(({ type }) => type))].sort()).toEqual(frozen.eventTypes)
}
