import fs from 'node:fs'
import { expect } from 'vitest'
import { handoverRefs, MIXED_BASE, mixedWork, stateOf } from '../handover/work.ts'
import { claudeSession } from '../support/claude-session.ts'
import { change, initialised, noteOn } from '../support/linked.ts'
import { MEMORY } from '../support/sandbox.ts'
import { alicesTeam, BRANCH, reachable, treeOf } from '../support/team.ts'
import { PLAN, start } from '../workflow/support.ts'
import { expectExactlyOnce, expectSoundRepository, guardWork, withoutWorker } from './invariants.ts'

/**
 * Each sets the scene for one command, and returns:
 * - `victim`, `args`: where it runs, and how. It is run again after a kill, until it ends by itself.
 * - `afterKill`: what holds at any moment.
 * - `afterEnd`: what holds once it has ended.
 * - `isDone`, for a command that is refused the second time: whether a killed run got as far as its commit.
 */

const ofType = (events, type) => events.filter((event) => event.type === type)

function capture(args) {
  const { box, alice } = alicesTeam()
  initialised(alice)
  const commits = withoutWorker(alice, () =>
    ['cache', 'queue'].map((name) => {
      const session = change(claudeSession(alice), `${name}.ts`, `keep the ${name} in SQLite`)
      const commit = session.commit(`Add the ${name}`)
      session.hook('session-end', { reason: 'prompt_input_exit' })
      return commit
    }),
  )
  return {
    box,
    victim: alice,
    args,
    afterKill: guardWork(alice),
    afterEnd() {
      const events = expectExactlyOnce(alice)
      expect(alice.stored('sessions')).toHaveLength(2)
      expect(ofType(events, 'session.ended')).toHaveLength(2)
      const linked = ofType(events, 'commit.linked').map(({ commit }) => commit)
      expect(linked.sort()).toEqual(commits.toSorted())
      for (const commit of commits) expect(noteOn(alice, commit)).toContain('in SQLite')
      expect(fs.readdirSync(alice.state('queue')).filter((name) => !name.startsWith('tmp_'))).toEqual([])
    },
  }
}

function sync() {
  const { box, origin, alice, join } = alicesTeam()
  const bob = join()
  alice.baton('remember', 'From Alice')
  alice.baton('sync')
  bob.baton('remember', 'From Bob')
  return {
    box,
    origin,
    victim: bob,
    args: ['sync'],
    afterKill: guardWork(bob),
    afterEnd() {
      expectExactlyOnce(bob, ['From Alice', 'From Bob'])
      expect(treeOf(origin, BRANCH)).toBe(treeOf(bob))
    },
  }
}

function transition(args, type, expectOutcome) {
  const { box, alice } = alicesTeam()
  const { id, file } = start(alice)
  while (alice.json('flow', 'status').currentStage !== 'code-generation') alice.baton('flow', 'skip', '--reason', 'n/a')
  alice.write(file(PLAN), 'The first plan\n')
  alice.baton('flow', 'done')
  alice.write(file(PLAN), 'The second plan\n')
  const moves = () => ofType(alice.events(), type)
  return {
    box,
    victim: alice,
    args,
    isDone: () => moves().length > 0,
    afterKill: guardWork(alice),
    afterEnd() {
      // This write finishes what a killed one began, and would save a file that was wrongly left behind.
      alice.baton('flow', 'note', 'Afterwards', '--kind', 'tradeoff')
      expectExactlyOnce(alice)
      expect(moves()).toHaveLength(1)
      expect(alice.git('log', '-p', MEMORY)).toContain('+The second plan')
      const { warnings, stages } = alice.json('flow', 'status')
      expect(warnings.filter((warning) => /conflict|lost/i.test(warning))).toEqual([])
      expectOutcome({
        state: stages.find(({ slug }) => slug === 'code-generation').state,
        onDisk: alice.exists(file(PLAN)) ? alice.read(file(PLAN)) : undefined,
        stored: alice.stored(`intents/${id}/construction`).map((path) => alice.storedText(path)),
      })
    },
  }
}

const approve = () =>
  transition(['flow', 'approve'], 'stage.approved', (outcome) =>
    expect(outcome).toEqual({ state: 'completed', onDisk: 'The second plan\n', stored: ['The second plan'] }),
  )

const redo = () =>
  transition(['flow', 'redo'], 'stage.redone', (outcome) =>
    expect(outcome).toEqual({ state: 'active', onDisk: undefined, stored: [] }),
  )

function pickup() {
  const { box, origin, alice, join } = alicesTeam(MIXED_BASE)
  const bob = join()
  mixedWork(alice)
  alice.baton('handover', 'Finish the parser', '--yes')
  for (const place of [alice, bob]) place.write('own.log', 'ignored, and not handed over\n')
  const [before, after] = [stateOf(bob), stateOf(alice)]
  return {
    box,
    origin,
    victim: bob,
    args: ['pickup'],
    // Changing files is this command's job. Each is whole: as it was, or as it was handed over.
    afterKill() {
      expectSoundRepository(bob)
      const { files, index } = stateOf(bob)
      expect([before.index, after.index]).toContain(index)
      for (const path of Object.keys({ ...before.files, ...files }))
        expect([before.files[path], after.files[path]], path).toContain(files[path])
    },
    afterEnd() {
      expect(stateOf(bob)).toEqual(after)
      expect(ofType(expectExactlyOnce(bob), 'handover.taken')).toHaveLength(1)
      expect(treeOf(origin, BRANCH)).toBe(treeOf(bob))
      expect([handoverRefs(origin), handoverRefs(bob)]).toEqual(['', ''])
    },
  }
}

function purge() {
  const { box, origin, alice } = alicesTeam()
  alice.baton('remember', 'Kept from before')
  const { id } = alice.json('decide', 'Call it zanzibar', '--why', 'nobody may know')
  alice.baton('remember', 'Kept from after')
  alice.baton('sync')
  return {
    box,
    origin,
    victim: alice,
    args: ['forget', '--purge', id, '--yes'],
    afterKill: guardWork(alice),
    afterEnd() {
      expectExactlyOnce(alice, ['Kept from before', 'Kept from after'])
      for (const place of [alice, origin]) expect(reachable(place)).not.toContain('zanzibar')
      expect(treeOf(origin, BRANCH)).toBe(treeOf(alice))
    },
  }
}

/** A command that puts one record right. A second run would repeat it, so one that got as far as its commit is not run again. */
function amendment(argsFor, type, expectOutcome) {
  const { box, alice } = alicesTeam()
  const session = change(claudeSession(initialised(alice)), 'cache.ts', 'keep the cache in SQLite')
  const commit = withoutWorker(alice, () => session.commit('Add the cache'))
  alice.baton('capture')
  const [{ id, session: name }] = alice.json('log')
  const suggestion = alice.json('remember', '--correction', 'Open pull requests as drafts').id
  const written = () => ofType(alice.events(), type)
  const before = written().length
  return {
    box,
    victim: alice,
    args: argsFor({ id, name, commit, suggestion }),
    isDone: () => written().length > before,
    afterKill: guardWork(alice),
    afterEnd() {
      alice.baton('capture')
      expectExactlyOnce(alice)
      expect(written()).toHaveLength(before + 1)
      expectOutcome(alice, commit)
    },
  }
}

const correct = () =>
  amendment(
    ({ id }) => ['correct', id, 'Keep the cache in Postgres'],
    'item.corrected',
    (alice, commit) => {
      expect(alice.json('log').map(({ text }) => text)).toEqual(['Keep the cache in Postgres'])
      expect(noteOn(alice, commit)).toContain('Keep the cache in Postgres')
    },
  )

const acceptRule = () =>
  amendment(
    ({ suggestion }) => ['rules', 'accept', suggestion],
    'memory.added',
    (alice) => expect(alice.storedText('MEMORY.md').match(/as drafts/g)).toHaveLength(1),
  )

const unlink = () =>
  amendment(
    ({ commit, name }) => ['unlink', commit, name],
    'commit.unlinked',
    (alice, commit) => expect(noteOn(alice, commit)).toBe(''),
  )

/** Sessions and commits from before Baton was set up. */
function backfill() {
  const { box, alice } = alicesTeam()
  const parts = ['cache', 'queue', 'ledger']
  const commits = parts.map((name) => {
    const code = `export const ${name} = openTable("${name}")\n`
    change(claudeSession(alice), `${name}.ts`, `keep the ${name} in SQLite`, code)
    return alice.commit(`Add the ${name}`, { [`${name}.ts`]: code })
  })
  initialised(alice)
  return {
    box,
    victim: alice,
    args: ['capture', '--all'],
    afterKill: guardWork(alice),
    afterEnd() {
      const linked = ofType(expectExactlyOnce(alice), 'commit.linked').map(({ commit }) => commit)
      expect(linked.sort()).toEqual(commits.toSorted())
      expect(alice.stored('sessions')).toHaveLength(parts.length)
      for (const commit of commits) expect(noteOn(alice, commit)).toContain('in SQLite')
    },
  }
}

/** With each one's share of the kills. */
export const SCENARIOS = [
  { name: 'the worker', share: 0.1, prepare: () => capture(['worker']) },
  { name: 'capture', share: 0.1, prepare: () => capture(['capture']) },
  { name: 'a backfill', share: 0.1, prepare: backfill },
  { name: 'correct', share: 0.05, prepare: correct },
  { name: 'rules accept', share: 0.05, prepare: acceptRule },
  { name: 'unlink', share: 0.05, prepare: unlink },
  { name: 'sync', share: 0.15, prepare: sync },
  { name: 'flow approve', share: 0.05, prepare: approve },
  { name: 'flow redo', share: 0.05, prepare: redo },
  { name: 'pickup', share: 0.15, prepare: pickup },
  { name: 'purge', share: 0.15, prepare: purge },
]
