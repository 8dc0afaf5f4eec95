import { pathToFileURL } from 'node:url'
import type { Browser } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { writeHistory } from '../../scripts/bench/history.ts'
import { Workplace } from '../../scripts/bench/workplace.ts'
import { launchChromium } from '../../scripts/chromium.ts'
import { sandbox } from '../support/sandbox.ts'
import { MARKUP, tellStory } from './story.ts'

const eventually = (read) => expect.poll(read, { timeout: 30_000 })
const DESKTOP = { viewport: { width: 1280, height: 800 } }
const PHONE = { viewport: { width: 380, height: 760 } }
const WIDTHS = Object.entries({ desktop: DESKTOP, phone: PHONE })

let browser: Browser
let story: string

beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

/** Opens the page offline. Any error, breach of its policy or request of its own fails the test. */
async function open(file, address = '', options = {}) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 2000 }, ...options })
  const url = pathToFileURL(file).href
  const faults = []
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('request', (request) => request.url().split('#')[0] !== url && faults.push(request.url()))
  onTestFinished(async () => {
    await page.close()
    expect(faults).toEqual([])
  })
  await page.goto(url + address, { timeout: 120_000 })
  // A tab that needs the history is drawn once that is unpacked.
  const drawn = () => page.locator('main > *').first().waitFor()
  const reload = page.reload.bind(page)
  await drawn()
  return Object.assign(page, {
    faults,
    reload: () => reload().then(drawn),
    rows: () => page.locator('.row .text').allTextContents(),
    detail: async () => (await page.getByRole('article').innerText()).replace(/^Close\s+/, ''),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key)
    },
    /** Tabs on to the link with this text, and follows it. */
    async followByKeyboard(text) {
      const focused = page.locator('a:focus', { hasText: text })
      for (let stops = 0; stops < 60 && (await focused.count()) === 0; stops++) await page.keyboard.press('Tab')
      expect(await focused.count(), `a link to "${text}"`).toBe(1)
      await page.keyboard.press('Enter')
    },
  })
}

/** The story is told once, and each test gets a copy of its page. */
async function openStory(address = '#tab=timeline', options = {}) {
  const box = sandbox()
  if (!story) {
    const repo = await tellStory(box.repo())
    repo.baton('view', '--out', 'page.html')
    story = repo.read('page.html')
  }
  return open(box.folder('elsewhere').write('page.html', story), address, options)
}

test('the timeline has every kind of entry, newest first, by person and agent', async () => {
  const page = await openStory()
  const rows = await page.rows()
  expect(rows.slice(0, 4)).toEqual(['Load test passed', MARKUP, 'Round the total', 'Finish the partial refunds'])
  expect(rows).toContain('Jumped to requirements-analysis')
  expect(await page.locator('.row.handover').innerText()).toMatch(/Carol[\s\S]*to Bob\s+waiting/)
  expect(rows.filter((text) => /^Add tax b/.test(text))).toEqual(['Add tax bands'])
  expect(await page.locator('.row.commit .meta').last().innerText()).toMatch(/Alice\s+claude-code/)
  expect(await page.locator('.row', { hasText: 'Round each line' }).innerText()).toContain('superseded')
  expect(await page.locator('.row.decision', { hasText: 'rates in a table' }).innerText()).toContain('inferred')
  expect(await page.locator('.row.decision', { hasText: 'cache the rates' }).innerText()).toContain('reverted')
  expect(await page.locator('.lane button').allTextContents()).toEqual(['Alice', 'Bob', 'Carol', 'Dan'])
  await page.getByRole('button', { name: 'By agent' }).click()
  expect(await page.locator('.lane button').allTextContents()).toEqual(['no agent', 'claude-code', 'codex'])
})

test("filters and search narrow it, search reads a session's whole text, and a reload keeps them", async () => {
  const page = await openStory()
  await page.getByLabel('Person').selectOption('Bob')
  await page.getByLabel('Agent').selectOption('no agent')
  await page.getByRole('button', { name: 'decisions' }).click()
  expect(await page.rows()).toEqual(['Round the total'])
  await page.reload()
  expect(await page.rows()).toEqual(['Round the total'])
  await page.getByLabel('Agent').selectOption('codex')
  await page.getByText('Nothing matches').waitFor()

  await page.getByRole('button', { name: 'Clear' }).click()
  await page.getByRole('button', { name: 'sessions' }).click()
  for (const [day, count] of Object.entries({ '2026-02-28': 0, '2026-03-01': 1, '2026-03-02': 1, '2026-03-03': 0 })) {
    for (const end of ['From', 'To']) await page.getByLabel(end, { exact: true }).fill(day)
    expect(await page.rows(), day).toHaveLength(count)
  }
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
  await page.locator('.row.stage', { hasText: 'Jumped to requirements' }).click()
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
  expect(await page.locator('[open] .history').innerText()).toMatch(/Refunds were missed[\s\S]*The code is new/)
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
  const page = await openStory('#tab=timeline', PHONE)
  const { press } = page
  const selected = () => page.locator('[aria-selected=true] .text').innerText()
  await press('End')
  expect(await selected()).toContain('Escape')
  await press('Home', 'j', 'ArrowDown')
  expect(await selected()).toBe('Round the total')
  expect(await page.getByRole('article').isVisible()).toBe(false)
  await press('Enter')
  await eventually(page.detail).toContain('auditors ask for it')
  await press('Escape', '/', ...'ledger')
  await eventually(page.rows).toEqual(['Round each line'])
  await press('Enter', 'ArrowDown')
  expect(await selected()).toBe('Round each line')
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(380)
  await page.getByRole('link', { name: 'Files', exact: true }).focus()
  await press('Tab', 'Enter')
  await page.locator('.workflows').getByText('Nothing matches').waitFor()
})

describe.each(WIDTHS)('on a %s', (_, screen) => {
  const fitsWidth = async (page) =>
    expect(
      await page.evaluate(
        `[...document.querySelectorAll('html, main > *, article')].some((each) => each.scrollWidth > each.clientWidth)`,
      ),
    ).toBe(false)

  test('the first screen says what holds and what is open, and the keyboard leads on to a review', async () => {
    const page = await openStory('', screen)
    const card = (heading) => page.locator('.card', { hasText: heading })
    const holds = await card('What holds now').textContent()
    expect(holds).toMatch(/four places.*Round the total.*auditors ask for it.*rates in a table/)
    expect(holds).not.toMatch(/Round each line|cache the rates/)
    expect(await card('What is open').innerText()).toMatch(
      /refunds[\s\S]*Carol[\s\S]*Finish the partial refunds[\s\S]*test for partial refunds/,
    )
    expect((await card('What is open').boundingBox()).y).toBeLessThan(screen.viewport.height)
    await fitsWidth(page)

    await page.followByKeyboard(/^refunds$/)
    await eventually(page.detail).toMatch(
      /ASKED\s+Add refunds[\s\S]*Carol overrode tests at verify: The runner is down[\s\S]*Refund orders[\s\S]*four places[\s\S]*rates in a table/,
    )
    await fitsWidth(page)
    await page.followByKeyboard('Add refunds')
    await eventually(page.detail).toMatch(/^session[\s\S]*Carol\s+codex[\s\S]*HANDOVERS\s+Finish the partial/i)
    await page.goBack()
    await eventually(page.detail).toMatch(/not merged/)
  })

  test("a file's reasons set apart what no longer holds, and a decision explains its standing", async () => {
    const page = await openStory('#tab=files', screen)
    await page.getByLabel('File name').fill('TAX')
    await page.followByKeyboard('tax.js')
    await eventually(page.detail).toMatch(/RULES\s+Keep rates[\s\S]*DECISIONS\s+.*rates in a table[\s\S]*Add tax bands/)
    await fitsWidth(page)
    await page.goto(`${page.url().split('#')[0]}#tab=files&file=cache.js`)
    await eventually(page.detail).toMatch(/NO LONGER HOLD\s+.*cache the rates.*reverted/)
    await page.followByKeyboard('cache the rates')
    await eventually(page.detail).toMatch(/Why: .*needs no server[\s\S]*Standing: .*commits were reverted/)
    await page.locator('.links.session a').press('Enter')
    await eventually(page.detail).toMatch(/^session[\s\S]*cache the rates.*reverted\s+It no longer holds/i)
    await fitsWidth(page)
  })

  test('a superseded decision leads to its successor', async () => {
    const page = await openStory('#query=ledger', screen)
    await eventually(page.rows).toEqual(['Round each line'])
    await page.press('Enter')
    await eventually(page.detail).toContain('A later decision replaced it')
    await page.followByKeyboard('Round the total')
    await eventually(page.detail).toMatch(/auditors ask for it[\s\S]*Standing: It holds/)
  })

  test('Back returns to the same place far down a session', async () => {
    const page = await openStory('#kinds=session&person=Bob', screen)
    await page.locator('.row').click()
    const link = page.getByRole('article').getByRole('link', { name: 'footer.js', exact: true })
    await link.scrollIntoViewIfNeeded()
    const scrolled = () => page.getByRole('article').evaluate((article) => article.scrollTop)
    const place = await scrolled()
    expect(place).toBeGreaterThan(200)
    await link.click()
    await eventually(page.detail).toMatch(/footer\.js[\s\S]*Tidy the footer/)
    await page.goBack()
    await eventually(scrolled).toBe(place)

    await page.getByRole('link', { name: 'Tidy the footer' }).evaluate((commit) => commit.click())
    await eventually(page.detail).toMatch(/^commit[\s\S]*By\s+Dan/i)
    expect(await scrolled()).toBe(0)
    await page.goBack()
    await eventually(scrolled).toBe(place)
  })
})

test('on a phone the address holds what is on the screen', async () => {
  const page = await openStory('#tab=timeline', PHONE)
  const isOpen = () => page.getByRole('article').isVisible()
  await page.locator('.row').nth(0).click()
  await page.getByRole('button', { name: 'Close' }).click()
  await page.reload()
  expect([await isOpen(), await page.getByRole('listbox').isVisible()]).toEqual([false, true])
  await page.locator('.row').nth(2).click()
  await page.reload()
  await eventually(page.detail).toContain('Round the total')
  await page.goBack()
  await eventually(isOpen).toBe(false)

  await page.press('ArrowDown', 'Enter')
  await eventually(isOpen).toBe(true)
  await page.goBack()
  await eventually(isOpen).toBe(false)
  await page.press('ArrowDown')
  expect(await page.locator('[aria-selected=true] .text').innerText()).toBe('Round the total')
})

test('search goes by words, as `baton search` does, and finds a workflow by its title or stage', async () => {
  const page = await openStory('')
  const search = (words) => page.getByRole('searchbox').fill(words)
  await search('checkpoint ids')
  await eventually(page.rows).toEqual(['Add refunds to checkpointID'])
  expect(await page.locator('.row code mark').innerText()).toBe('checkpointID')
  await search('avoiding')
  await eventually(page.rows).toContainEqual(expect.stringContaining('Escape'))
  await search('id')
  await eventually(page.rows).toEqual(['Add refunds to checkpointID'])
  await search('ledger zebra')
  await eventually(() => page.getByRole('status').innerText()).toBe('1 entry with some of the words')
  await search('exporting invoices')
  await eventually(page.rows).toContain('Jumped to requirements-analysis')
  await page.getByRole('link', { name: 'Workflows' }).click()
  await search('verify')
  await eventually(() => page.locator('.workflow h2').allTextContents()).toEqual(['Refund orders'])
  expect(await page.locator('.warning').innerText()).toBe('Carol overrode tests at verify: The runner is down')
})

test('a session counts all its input, and a decision with no reason says so', async () => {
  const page = await openStory('#kinds=session&person=Bob')
  await page.locator('.row').click()
  await eventually(page.detail).toContain('10,003,102 in (10,000,000 from the cache)')
  expect(await page.detail()).toMatch(/template engine[\s\S]*Why: none recorded/)
  await page.getByRole('link', { name: 'template engine' }).click()
  await eventually(page.detail).toMatch(/^decision[\s\S]*Why: none recorded/i)
})

test.each(['entry=x', 'tab=branches&branch=x', 'tab=files&file=x', 'tab=workflows&workflow=x', 'tab=x'])(
  'a link to #%s says that it is not found',
  async (address) => {
    const page = await openStory(`#${address}`, PHONE)
    await eventually(() => page.locator('main').innerText()).toContain('not found')
  },
)

test('it follows the light or dark setting, and its button overrides that for good', async () => {
  const page = await openStory('', { colorScheme: 'dark' })
  const isDark = async () =>
    Number(/\d+/.exec(await page.evaluate('getComputedStyle(document.body).backgroundColor'))) < 128
  expect(await isDark()).toBe(true)
  await page.emulateMedia({ colorScheme: 'light' })
  expect(await isDark()).toBe(false)
  await page.getByRole('button', { name: 'light and dark' }).click()
  expect(await isDark()).toBe(true)
  await page.reload()
  expect(await isDark()).toBe(true)
})

test('an empty memory says what to do', async () => {
  const page = await open(sandbox().repo('app', { empty: true }).json('view', '--out', 'page.html').path)
  expect(await page.locator('main').innerText()).toMatch(/memory is empty[\s\S]*baton init/)
})

test('of 10,000 sessions only those in view are drawn, and the oldest can be reached and searched', async () => {
  const box = sandbox()
  const origin = new Workplace(box.folder('large').dir, 'origin.git')
  await writeHistory(origin, 10_000, 0)
  const place = box.clone(origin, 'app', { flags: ['--branch', 'main'] })
  const { path, sessions, commits } = JSON.parse(place.baton('view', '--out', 'page.html', '--json'))
  expect([sessions, commits]).toEqual([10_000, 10_000])
  const oldest = JSON.parse(place.baton('show', 'session-0', '--json'))

  const page = await open(path)
  expect(await page.locator('main').innerText()).toContain('10,000 sessions')
  await page.getByRole('link', { name: 'Timeline' }).click()
  await page.getByRole('button', { name: 'sessions' }).click()
  expect(await page.getByRole('status').innerText()).toBe('10,000 entries')
  await page.getByRole('listbox').press('End')
  await eventually(page.detail).toContain(oldest.name)
  expect(await page.locator('*').count()).toBeLessThan(2000)
  await page.getByRole('searchbox').fill(`"${oldest.items.at(-1).text}"`)
  await eventually(page.rows).toEqual([oldest.title])
})
