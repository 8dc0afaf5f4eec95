import { type Browser, chromium } from 'playwright-core'
import { findProgram } from '../src/util/programs.ts'

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

/** The browser on the PATH, so that nothing is downloaded. */
export function launchChromium(): Promise<Browser> {
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  const executablePath = names.map((name) => findProgram(name, process.env)).find(Boolean)
  if (!executablePath) throw new Error('This needs chromium on the PATH.')
  return chromium.launch({ executablePath, args: QUIET })
}
