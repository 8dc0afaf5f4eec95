import { spawnSync } from 'node:child_process'
import { pathToFileURL } from 'node:url'
import { type Browser, chromium } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { writeHistory } from '../../scripts/bench/history.ts'
import { Workplace } from '../../scripts/bench/workplace.ts'
import { sandbox } from '../support/sandbox.ts'
import { MARKUP, tellStory } from './story.ts'

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]
const eventually = (read) => expect.poll(read, { timeout: 60_000 })

let browser: Browser
let story: string

beforeAll(async () => {
  const found = spawnSync('sh', [
    '-c',
    'command -v chromium || command -v chromium-browser || command -v google-chrome',
  ])
  const executablePath = found.stdout.toString().trim()
  if (!executablePath) throw new Error('These tests need chromium on the PATH.')
  browser = await chromium.launch({ executablePath, args: QUIET })
})
afterAll(() => browser?.close())

/** Opens the page offline. Any error, breach of its policy or request of its own fails the test. */
async function open(file, options = {}) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 1400 }, ...options })
  const url = pathToFileURL(file).href
  const faults = []
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('request', (request) => request.url() !== url && faults.push(request.url()))
  onTestFinished(async () => {
    await page.close()
    expect(faults).toEqual([])
  })
  await page.goto(url, { timeout: 120_000 })
  return Object.assign(page, {
    faults,
    rows: () => page.locator('.row .text').allTextContents(),
    detail: () => page.getByRole('article').innerText(),
  })
}

/** The story is told once, and each test gets a copy of its page. */
async function openStory(options = {}) {
  const box = sandbox()
  if (!story) {
    const repo = await tellStory(box.repo())
    repo.baton('view', '--out', 'page.html')
    story = repo.read('page.html')
  }
  return open(box.folder('elsewhere').write('page.html', story), options)
}

test('the timeline has every kind of entry, newest first, by person and agent', async () => {
  const page = await openStory()
  const rows = await page.rows()
  expect(rows.slice(0, 4)).toEqual(['Load test passed', MARKUP, 'Round the total', 'Jumped to requirements-analysis'])
  expect(rows.filter((text) => /^Add tax b/.test(text))).toEqual(['Add tax bands'])
  expect(await page.locator('.row.commit .meta').last().innerText()).toMatch(/Alice\s+claude-code/)
  expect(await page.locator('.row', { hasText: 'Round each line' }).innerText()).toContain('superseded')
  expect(await page.locator('.row.decision', { hasText: 'rates in a table' }).innerText()).toContain('inferred')
  expect(await page.locator('.row.decision', { hasText: 'cache the rates' }).innerText()).toContain('reverted')
  expect(await page.locator('.lane button').allTextContents()).toEqual(['Alice', 'Bob'])
  await page.getByRole('button', { name: 'By agent' }).click()
  expect(await page.locator('.lane button').allTextContents()).toEqual(['no agent', 'claude-code'])
})

test("filters and search narrow it, search reads a session's whole text, and a reload keeps them", async () => {
  const page = await openStory()
  await page.getByLabel('Person').selectOption('Bob')
  await page.getByRole('button', { name: 'decisions' }).click()
  expect(await page.rows()).toEqual(['Round the total'])
  await page.reload()
  expect(await page.rows()).toEqual(['Round the total'])
  await page.getByLabel('Agent').selectOption('claude-code')
  await page.getByText('Nothing matches').waitFor()

  await page.getByRole('button', { name: 'Clear' }).click()
  await page.getByLabel('To', { exact: true }).fill('2026-03-01')
  expect(await page.rows()).toEqual([expect.stringContaining('Escape')])
  await page.getByRole('button', { name: 'Clear' }).click()
  await page.getByRole('searchbox').fill('FOOTER.JS bob')
  await eventually(page.rows).toEqual([expect.stringContaining('Escape')])
})

test("a session's detail leads to its commit, and Back returns", async () => {
  const page = await openStory()
  await page.locator('.row.session', { hasText: 'tax bands' }).click()
  await eventually(page.detail).toMatch(/floating point[\s\S]*DECISIONS\s+.*rates in a table[\s\S]*FILES\s+tax\.js/)
  await page.getByRole('link', { name: 'Add tax bands' }).click()
  await eventually(page.detail).toMatch(/^commit\s+Add tax bands[\s\S]*SESSION/i)
  await page.goBack()
  await eventually(page.detail).toMatch(/^session/i)
})

test('a workflow shows its skips, jumps and stale stages', async () => {
  const page = await openStory()
  await page.locator('.row.stage').first().click()
  await page.getByRole('link', { name: 'Export invoices' }).click()
  const stages = page.locator('.phases li > span')
  await eventually(() => stages.allTextContents()).toEqual([
    '2.1 reverse-engineering skipped',
    '2.3 requirements-analysis active',
    '3.5 code-generation stale',
    '3.6 build-and-test pending',
  ])
  expect(await page.locator('.jump.back title').allTextContents()).toEqual([
    'Jump from build-and-test to requirements-analysis',
  ])
  expect(await page.locator('.history').innerText()).toMatch(/Refunds were missed[\s\S]*The code is new/)
})

test('stored text is shown as text, and the policy stops a script that got in all the same', async () => {
  const page = await openStory()
  await page.locator('.row', { hasText: 'Round the total' }).click()
  await page.getByRole('searchbox').fill('<b> </script>')
  await eventually(page.detail).toContain(MARKUP)
  await page.getByRole('link', { name: 'Workflows' }).click()
  await eventually(() => page.locator('.history').innerText()).toContain(MARKUP)
  expect([await page.locator('img, b:text-is("bold")').count(), await page.title()]).toEqual([0, 'app · Baton'])

  const tampered = story.replace('</body>', '<script>document.title = "ran"</script></body>')
  const other = await open(sandbox().folder('tampered').write('page.html', tampered))
  expect(await other.title()).toBe('app · Baton')
  expect(other.faults.splice(0)).toEqual([expect.stringContaining('Content Security Policy')])
})

test('it works by keyboard alone, on a narrow screen too', async () => {
  const page = await openStory({ viewport: { width: 380, height: 760 } })
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const selected = () => page.locator('[aria-selected=true] .text').innerText()
  await press('End')
  expect(await selected()).toContain('Escape')
  await press('Home', 'j', 'ArrowDown')
  expect(await selected()).toBe('Round the total')
  expect(await page.getByRole('article').isVisible()).toBe(false)
  await press('Enter')
  await eventually(page.detail).toContain('auditors ask for it')
  await press('Escape', '/', ...'ledger', 'Enter', 'ArrowDown')
  expect(await selected()).toBe('Round each line')
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(380)
  await page.getByRole('link', { name: 'Timeline' }).focus()
  await press('Tab', 'Enter')
  await page.locator('.workflows').getByText('Nothing matches').waitFor()
})

test('it follows the light or dark setting, and its button overrides that', async () => {
  const page = await openStory({ colorScheme: 'dark' })
  const isDark = async () =>
    Number(/\d+/.exec(await page.evaluate('getComputedStyle(document.body).backgroundColor'))) < 128
  expect(await isDark()).toBe(true)
  await page.emulateMedia({ colorScheme: 'light' })
  expect(await isDark()).toBe(false)
  await page.getByRole('button', { name: 'light and dark' }).click()
  expect(await isDark()).toBe(true)
})

test('an empty memory says what to do', async () => {
  const page = await open(sandbox().repo('app', { empty: true }).json('view', '--out', 'page.html').path)
  expect(await page.locator('main').innerText()).toMatch(/memory is empty[\s\S]*baton init/)
})

test('of 10,000 sessions only those in view are drawn, and the oldest can be reached and searched', async () => {
  const place = new Workplace(sandbox().folder('large').dir, 'app')
  place.git('init', '-q')
  writeHistory(place, 10_000, 0)
  const { path, sessions, commits } = JSON.parse(place.baton('view', '--out', 'page.html', '--json'))
  expect([sessions, commits]).toEqual([10_000, 10_000])
  const oldest = JSON.parse(place.baton('show', 'session-0', '--json'))

  const page = await open(path)
  await page.getByRole('button', { name: 'sessions' }).click()
  expect(await page.getByRole('status').innerText()).toBe('10,000 entries')
  await page.getByRole('listbox').press('End')
  await eventually(page.detail).toContain(oldest.name)
  expect(await page.locator('*').count()).toBeLessThan(1500)
  await page.getByRole('searchbox').fill(`"${oldest.items.at(-1).text}"`)
  await eventually(page.rows).toEqual([oldest.title])
})
