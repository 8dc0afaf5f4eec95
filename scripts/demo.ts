import { join } from 'node:path'
import { display, inDemoFolder, narrate, Person, ScriptedSession } from './demo/person.ts'

function oneDeveloper(alice: Person, origin: string): void {
  narrate('Alice sets Baton up, once.')
  alice.run(`git init --bare '${origin}' && git init && git remote add origin '${origin}'`)
  alice.run('git commit --allow-empty -m "Start the shop" && git push -u origin main')
  alice.show('baton init --agent claude-code')

  narrate('She works as usual. The CLI, git and the hooks are real; the conversation is scripted.')
  const first = new ScriptedSession(alice)
  first.hook('session-start', { source: 'startup' })
  first.prompt('Add a cache to the price lookup. Never store card numbers in it.')
  first.reply('I tried an in-memory Map, but it failed because each worker had its own copy.')
  first.reply('We will use SQLite instead of Redis because it needs no server.')
  first.commit('cache.js', "export const cache = open('prices.db')\n", 'Cache the price lookup')
  first.reply('The cache is in place. Next, add a test for expiry after ten minutes.')

  narrate('The context is full. She types /clear, then /recover.')
  first.hook('session-end', { reason: 'clear' })
  const second = new ScriptedSession(alice)
  second.hook('session-start', { source: 'clear' })
  alice.show('baton recover', 'SQLite', second.env)

  narrate('It is all in git, on a branch that shares no history with the code.')
  alice.show('baton remember "Prices are integer cents"')
  alice.show('git log --format=%s baton/memory', 'session: ')
}

function aTeammate(alice: Person, bob: Person, origin: string): void {
  narrate('Alice turns sharing on. From now on the memory travels with git push.')
  alice.show('baton init --agent claude-code --share --yes')
  alice.show('git push -q')

  narrate("Bob clones. This is what his agent's first session is told:")
  bob.run(`git clone '${origin}' .`)
  display(new ScriptedSession(bob).hook('session-start', { source: 'startup' }), 'SQLite')

  narrate('After his own init, plain git log gives the reasons, and so does any line.')
  bob.run('baton init --agent claude-code')
  bob.show('git log -1', 'SQLite')
  bob.show('baton why cache.js:1', 'SQLite')
}

await inDemoFolder((folder, path) => {
  const origin = join(folder, 'shop.git')
  const alice = new Person('Alice', folder, path)
  oneDeveloper(alice, origin)
  aTeammate(alice, new Person('Bob', folder, path), origin)
})
