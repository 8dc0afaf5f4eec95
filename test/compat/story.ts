import { claudeSession } from '../support/claude-session.ts'
import { script } from '../support/team.ts'

const CACHE_CODE = 'export const cache = openDatabase("prices.db")\nexport const lifetimeMinutes = 10\n'

/** A finished session, with a commit, that has something under every heading. */
export async function cacheSession(place, file = 'src/cache.js') {
  const session = claudeSession(place)
  session.start()
  session.prompt('Add a cache to the price lookup. Never store card numbers in it.')
  session.edit(file, CACHE_CODE)
  session.reply('I tried an in-memory Map, but it failed because each worker had its own copy.')
  session.reply('We will use SQLite instead of Redis because it needs no server.')
  session.commit('Cache the price lookup')
  session.reply('Next, add a test for expiry after ten minutes.')
  await session.end()
  return session
}

/**
 * Two people use every command of the first release, as a script written against it would.
 * Returns each step's exit code and its `--json`, by a label that holds no id.
 */
export async function useEveryCommand(alice, bob) {
  const results = new Map()
  const as =
    (place) =>
    (label, ...values) => {
      const words = label.replace(/ #.*/, '').split(' ')
      const args = words.map((word) => (word === '?' ? values.shift() : word))
      const end = args.includes('--') ? args.indexOf('--') : args.length
      const { status, stdout, stderr } = place.tryBaton(...args.toSpliced(end, 0, '--json'))
      const json = /^[[{]/.test(stdout) ? JSON.parse(stdout) : undefined
      if (results.has(label)) throw new Error(`Two steps are labelled ${label}`)
      results.set(label, { status, json, stderr })
      return json
    }
  const run = as(alice)

  run('init --agent claude-code --share origin --llm none --yes')
  const session = await cacheSession(alice)
  const [{ name }] = run('list --since 3d --author alice --agent claude-code --limit 5')
  await useSessions(run, alice, session, name)
  useRecords(run, alice, name)
  useWorkflow(run, alice)
  await useHandovers(run, as(bob), alice)

  run('status')
  run('doctor')
  run('doctor --fix')
  run('show no-such-session')
  run('list --no-such-option')
  as(bob)('uninstall --team --yes')
  return results
}

async function useSessions(run, alice, session, name) {
  run('show ?', name)
  run('show ? --conversation', name)
  run('recover')
  run('distill ? --budget 4000', session.path)
  run('why src/cache.js:1')
  run('why src/cache.js')
  run('why HEAD')
  run('link ? ?', alice.commit('Tune the cache', { 'src/tune.js': 'tune()\n' }), name)

  const pending = claudeSession(alice).prompt('Round the tax on each invoice')
  pending.reply('We will round half up because the tax office does.')
  run('list')
  run('private ?', pending.id)
  run('private ? --off', pending.id)
  run('capture ?', pending.path)
  run('compact ?', pending.id)
  run('capture --all')
  run('recover --previous')
  await alice.settle()
}

function useRecords(run, alice, name) {
  run('remember ?', 'Prices are integer cents')
  run('diary ?', 'The load test of the cache passed')
  const { id } = run('decide ? --why ?', 'Expire the cache hourly', 'prices change slowly')
  run('decide ? --why ? --supersedes ?', 'Expire the cache after ten minutes', 'flash sales', id)
  alice.git('config', 'core.editor', script(alice, '../editor.sh', 'echo "- Refunds take five days" >> "$1"'))
  run('edit')
  alice.write('../notes/MEMORY.md', '# Memory\n\n- Staging is reset every Monday\n')
  run('import ../notes --dry-run')
  run('import ../notes')

  run('brief --budget 3000')
  run('show today')
  run('log')
  run('log src/cache.js --since 1d --author alice --agent claude-code --limit 5 --grep SQLite')
  run('log --range origin/main..HEAD')
  run('search cache')
  run('search SQLite --since 1d --until 2999-01-01 --author alice --agent claude-code --limit 3 --file src')
  run('view --out ../page.html')
  run('forget ? --purge # unconfirmed', name)
  run('forget ?', run('remember ? # to forget', 'The office has a fern').id)
  run('forget ? --purge --yes', run('remember ? # to purge', 'The door code is in the drawer').id)
}

function useWorkflow(run, alice) {
  const { intent } = run('flow start ? --scope task', 'Export invoices')
  run('flow')
  run('flow resume')
  alice.write(`.baton/work/${intent}/inception/requirements-analysis/requirements.md`, '# Requirements\n\nAs CSV.\n')
  run('flow note --kind tradeoff ?', 'CSV before PDF')
  run('flow note --kind open-question ?', 'What about refunds?')
  run('flow done')
  run('flow reject --feedback ?', 'Name the columns')
  run('flow done --intent ?', intent)
  run('flow approve --yes')
  run('flow check lint -- true')
  run('flow check tests -- false')
  run('flow learn ?', 'Spreadsheets need a BOM')
  run('flow redo')
  run('flow skip --reason ?', 'The exporter exists')
  run('flow jump --stage requirements-analysis --dry-run')
  run('flow jump --stage requirements-analysis --reason ? --yes', 'Refunds are missing')
  run('flow jump --stage code-generation --restore --yes')
  run('flow resume --at ? --yes', alice.tip())
  run('flow scope bugfix')
  for (const report of ['status', 'list', 'summary', 'cost', 'replay']) run(`flow ${report}`)
  run('flow outcomes --yes')
  run('flow start ? --scope poc --phase inception --yes', 'Try a new logo')
  run('flow close --abandon --reason ?', 'Not this year')
}

async function useHandovers(run, runAsBob, alice) {
  run('sync --dry-run')
  run('sync --timeout 60')
  alice.write('src/expiry.js', 'most of it\n')
  run('handover ? # unconfirmed', 'Finish the expiry')
  run('handover ? --yes', 'Finish the expiry')
  run('handover --cancel --yes')
  run('handover ? --to bob --timeout 60 --yes', 'Finish the expiry test')
  runAsBob('init --agent codex --team --share --yes')
  runAsBob('status # with a handover waiting')
  runAsBob('pickup --branch expiry --timeout 60 --yes')
  runAsBob('sync # by the receiver')
  run('sync # by the sender')
  await alice.settle()
}
