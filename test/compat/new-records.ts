import { claudeSession } from '../support/claude-session.ts'

/** Words that were purged. No object of the memory may hold one. */
export const PURGED = ['quokka', 'narwhal', 'axolotl', 'pangolin']

const RETRY_CODE = [
  'export const attempts = readSetting("attempts")',
  'export const firstDelay = readSetting("first-delay")',
  'export const longestDelay = readSetting("longest-delay")',
  'export const jitter = readSetting("jitter-share")',
  'export const giveUpAfter = readSetting("give-up-after")\n',
].join('\n')

const itemSaying = (place, session, words) =>
  place.json('show', session).items.find(({ text }) => text.includes(words)).id

/**
 * Writes one of every kind of record that the first release does not know, in a clone that is set up and runs this build.
 * Returns what a test needs in order to name them.
 */
export async function writeNewRecords(place, { beforePurge = () => {} } = {}) {
  const { session, commit } = await sessionWithContentLink(place)
  amend(place, session)
  writeRules(place)
  const unlinked = place.commit('Tidy the README', { 'README.md': '# The app\n' })
  place.baton('link', unlinked, session)
  place.baton('unlink', unlinked, session)
  const intent = quickWorkflow(place)
  purge(place, session, beforePurge)
  await place.settle()
  return { session, commit, unlinked, intent }
}

/** A person commits what the session wrote, so only the lines tie the two. */
async function sessionWithContentLink(place) {
  const session = claudeSession(place)
  session.start()
  session.prompt('Retry the payment calls that fail')
  session.edit('src/retry.js', RETRY_CODE)
  session.reply('We will use exponential backoff instead of a fixed delay because the gateway throttles bursts.')
  session.reply('We will keep the attempts in Redis instead of memory because workers restart.')
  session.reply('We will log each failure to a file instead of the console because support reads them.')
  session.reply('We will route refunds through the quokka account instead of the main one because it has no fees.')
  session.shell.baton('dead-end', 'Polling the gateway', '--why', 'it trips the rate limit')
  session.shell.baton('remember', '--correction', 'Never retry a declined card')
  await session.end()
  const commit = place.commit('Retry payments', { 'src/retry.js': RETRY_CODE })
  await place.settle()
  return { session: place.json('show', session.id).name, commit }
}

function amend(place, session) {
  place.baton('correct', itemSaying(place, session, 'backoff'), 'Back off exponentially, up to one minute')
  place.baton('retire', itemSaying(place, session, 'Redis'), '--why', 'Redis is gone')
  place.baton('confirm', itemSaying(place, session, 'each failure'))

  const decided = place.json('decide', 'Charge in euros', '--why', 'the bank does', '--rejected', 'Dollars')
  place.baton('correct', decided.id, 'Charge in euros and francs')
  place.baton('correct', place.json('remember', 'Refunds take three days').id, 'Refunds take five days')
  place.baton('retire', place.json('remember', 'The office has a fax').id)
}

function writeRules(place) {
  place.baton('rules', 'add', 'Keep amounts in cents', '--path', 'src/billing')
  place.baton('rules', 'accept', place.json('remember', '--correction', 'Open pull requests as drafts').id)
  place.baton('rules', 'dismiss', place.json('remember', '--correction', 'Write commit subjects in capitals').id)
}

function quickWorkflow(place) {
  place.commit('Require tests', { '.baton/stages.yaml': 'verify:\n  required_checks: [tests]\n' })
  const { intent } = place.json('flow', 'start', 'Add a total to the invoice', '--scope', 'quick')
  const flow = (...args) => place.baton('flow', ...args)
  flow('resume')
  place.write(`.baton/work/${intent}/quick/plan/plan.md`, '# Plan\n\nSum the lines.\nAsk the pangolin desk.\n')
  const question = place.json('flow', 'note', '--kind', 'open-question', 'Are refunds counted?')
  flow('answer', question.id, 'They are negative rows')
  flow('done')
  flow('approve')
  flow('done')
  place.tryBaton('flow', 'check', 'tests', '--', 'false')
  flow('override', '--reason', 'The test server is down')
  flow('done')
  return intent
}

/** An item, a recorded decision, one field of an event and a line of an artifact: each has its own kind of tombstone. */
function purge(place, session, beforePurge) {
  const { id } = place.json('decide', 'Bill the narwhal contract yearly', '--why', 'they asked')
  place.baton('flow', 'check', 'probe', '--', 'echo', 'axolotl')
  place.baton('sync')
  beforePurge()
  for (const target of [itemSaying(place, session, 'quokka'), id, 'axolotl', 'pangolin']) {
    place.baton('forget', target, '--purge', '--yes')
  }
}
