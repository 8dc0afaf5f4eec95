import { expect } from 'vitest'
import { alicesTeam } from '../support/team.ts'

export const REQUIREMENTS = 'inception/requirements-analysis/requirements.md'
export const PLAN = 'construction/code-generation/code-generation-plan.md'
export const QUICK_PLAN = 'quick/plan/plan.md'
export const GUIDES = '.baton/stages.yaml'

/** Starts an intent. `file` gives the path of one of its files, the same in every clone. */
export function start(place, scope = 'task', ...more) {
  const { intent } = place.json('flow', 'start', 'Export invoices', '--scope', scope, ...more)
  return { id: intent, file: (path) => `.baton/work/${intent}/${path}` }
}

export function pass(place) {
  place.baton('flow', 'done')
  return place.json('flow', 'approve')
}

export const statesOf = ({ stages }) => Object.fromEntries(stages.map(({ slug, state }) => [slug, state]))

export const slugsIn = ({ stages }, state) => stages.filter((stage) => stage.state === state).map(({ slug }) => slug)

/** Expects the command to fail and to leave the memory alone. Returns what it said. */
export function refusal(place, ...args) {
  const tip = place.tip()
  const { status, stdout, stderr } = place.tryBaton('flow', ...args)
  expect(status, stdout).not.toBe(0)
  expect(place.tip()).toBe(tip)
  return stdout + stderr
}

/** Two clones that share their memory through one remote. */
export function team() {
  const { box, origin: remote, alice, join } = alicesTeam()
  const bob = join()
  const sync = () => {
    for (const place of [alice, bob, alice]) place.baton('sync')
  }
  return { box, remote, alice, bob, sync }
}

/** A team in which both have resumed one intent, after `prepare` has worked on it in Alice's clone. */
export function sharedIntent(prepare = (_alice, _file) => {}) {
  const people = team()
  const intent = start(people.alice)
  prepare(people.alice, intent.file)
  people.alice.baton('sync')
  people.bob.baton('sync')
  people.bob.baton('flow', 'resume')
  return { ...people, ...intent }
}
