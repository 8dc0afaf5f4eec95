import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { team } from '../support/team.ts'
import { installRelease } from './installation.ts'
import { brokenFields } from './shapes.ts'
import { useEveryCommand } from './story.ts'

test('the comparison finds a field that is gone, retyped or newly null, and allows a new one', () => {
  const released = { rows: [{ id: 'a', count: 1, by: 'x', note: null }], next: null }
  expect(brokenFields(released, { rows: [{ id: 'b', count: 2, by: 'y', note: 'n', more: 1 }], next: null })).toEqual([])
  expect(brokenFields(released, { rows: [{ id: 1, count: 2, by: null, note: null }] })).toEqual([
    '.rows[].id: string became number',
    '.rows[].by: string became null',
    '.next: null became missing',
  ])
})

test('every released command keeps its options, and needs no more operands', () => {
  const box = sandbox()
  const today = box.folder('anywhere')
  const released = installRelease(box).usedIn(today)
  const commands = [...released.baton('--help').matchAll(/^ {2}([a-z]+(?: [a-z]+)?) {2}/gm)].map(([, name]) => name)
  expect(commands).toHaveLength(49)

  for (const command of commands) {
    const [was, is] = [released, today].map((place) => place.baton(...command.split(' '), '--help'))
    // A value's name may change, but not whether there is one.
    const options = (help) => help.match(/(?<=^ {2})(-\w, )?--[\w-]+( [<[])?/gm)
    const required = (help) => help.match(/^Usage:.*/m)[0].split('<').length
    expect.soft(options(is), command).toEqual(expect.arrayContaining(options(was)))
    expect.soft(required(is), command).toBeLessThanOrEqual(required(was))
  }
})

/** What the release printed of its own memory, for the commands whose every value must stay. */
function readingsOf(place) {
  const sessions = place.json('list').map(({ name }) => ['show', name])
  const reports = place
    .json('flow', 'list')
    .flatMap(({ intent }) => ['status', 'summary'].map((view) => ['flow', view, intent]))
  const commands = [
    ['list'],
    ['log'],
    ['why', 'src/cache.js:1'],
    ['why', 'src/tune.js'],
    ['flow', 'list'],
    ...sessions,
    ...reports,
  ]
  return commands.map((args) => ({ args, printed: place.json(...args) }))
}

test('a script written against the release gets the same exit codes and shapes, and what it stored opens whole', async () => {
  const [before, after] = [team(), team()]
  const installation = installRelease(before.box)
  const pair = ({ join }) => ['Alice', 'Bob'].map((person) => join(person, { share: false }))
  const [alice, bob] = pair(before).map(installation.usedIn)
  const released = await useEveryCommand(alice, bob)
  const today = await useEveryCommand(...pair(after))

  // A step that the release refused would compare nothing.
  expect([...released].filter(([, { status }]) => status !== 0).map(([label]) => label)).toEqual([
    'forget ? --purge # unconfirmed',
    'flow check tests -- false',
    'handover ? # unconfirmed',
    'show no-such-session',
    'list --no-such-option',
  ])
  for (const [label, { status, json }] of released) {
    expect.soft(today.get(label).status, `${label}\n${today.get(label).stderr}`).toBe(status)
    // The release asked for an input that no stage makes, so today's list of missing inputs is empty.
    const broken = json ? brokenFields(json, today.get(label).json) : []
    expect
      .soft(
        broken.filter((field) => !field.startsWith('.guidance.missingInputs[]')),
        label,
      )
      .toEqual([])
  }

  const readings = readingsOf(alice)
  const [tip, notes] = [alice.tip(), alice.git('log', '--format=%N')]
  installation.upgrade()
  for (const { args, printed } of readings) {
    const { stdout, stderr } = alice.tryBaton(...args, '--json')
    expect.soft(stderr, args.join(' ')).toBe('')
    expect.soft(JSON.parse(stdout), args.join(' ')).toMatchObject(printed)
  }
  expect([alice.tip(), alice.git('log', '--format=%N')]).toEqual([tip, notes])
})
