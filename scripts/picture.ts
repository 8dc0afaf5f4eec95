import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { launchChromium } from './chromium.ts'
import { inDemoFolder, Person, ScriptedSession } from './demo/person.ts'

/** Makes the README's picture of the page, from a made-up shop. */

const PICTURE = 'docs/view.webp'

function becomes(person: Person, name: string): void {
  person.run(`git config user.name ${name} && git config user.email ${name.toLowerCase()}@example.com`)
}

function work(person: Person, prompt: string, file: string, ...replies: [decision: string, ...after: string[]]): void {
  const session = new ScriptedSession(person)
  session.prompt(prompt)
  session.reply(replies[0])
  session.commit(file, `// ${prompt}\n`, prompt)
  for (const reply of replies.slice(1)) session.reply(reply)
  person.run('baton capture', session.env)
}

function runTheShop(person: Person): void {
  person.run('git init && git commit --allow-empty -m "Start the shop" && baton init --agent claude-code')
  person.run('baton remember "Prices are integer cents"')
  work(
    person,
    'Cache the price lookup',
    'src/cache.js',
    'We will use SQLite instead of Redis because it needs no server.',
  )
  becomes(person, 'Bob')
  person.run("baton remember 'Never log a card number (applies to `src/payments`)'")
  work(
    person,
    'Retry failed webhooks',
    'src/webhooks.js',
    'I decided to keep retries in the `outbox` table so that a restart loses none.',
  )
  person.run('baton decide "Round tax on each line" --why "the ledger does, and the totals must agree"')

  person.run('git switch -c gift-cards')
  work(
    person,
    'Add gift cards to the checkout',
    'src/gifts.js',
    'The balance is in place.',
    'Next, add a test for a card that covers only part of an order.',
  )
  becomes(person, 'Carol')
  person.run('git switch -c refunds main')
  work(
    person,
    'Refund part of an order',
    'src/refunds.js',
    'Full refunds work.',
    'Next, handle refunds in another currency.',
  )
  person.run('baton handover "The rounding test still fails" --to Alice --yes && git switch main')
}

await inDemoFolder(async (folder, path) => {
  const person = new Person('Alice', folder, path)
  runTheShop(person)
  const file = join(folder, 'page.html')
  person.run(`baton view --out '${file}'`)
  const browser = await launchChromium()
  try {
    const page = await browser.newPage({ offline: true, viewport: { width: 1040, height: 548 } })
    await page.goto(pathToFileURL(file).href)
    // Only the browser's own protocol gives WebP, which is far smaller than PNG.
    const devTools = await page.context().newCDPSession(page)
    const { data } = await devTools.send('Page.captureScreenshot', { format: 'webp', quality: 85 })
    writeFileSync(PICTURE, data, 'base64')
  } finally {
    await browser.close()
  }
  console.log(`Wrote ${PICTURE}.`)
})
