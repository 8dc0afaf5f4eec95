import { spawn } from 'node:child_process'

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' }
/** How long to wait for the opener to fail. One that is still running by then is the browser itself. */
const MAX_WAIT_MS = 1500

/** Whether a browser took the file. `BROWSER` is a shell command, as `EDITOR` is. */
export function openInBrowser(path: string): Promise<boolean> {
  const { BROWSER } = process.env
  const isWindows = process.platform === 'win32'
  const options = { detached: true, stdio: 'ignore' } as const
  const child =
    BROWSER && !isWindows
      ? spawn('sh', ['-c', `${BROWSER} "$1"`, 'sh', path], options)
      : spawn(BROWSER || (OPENERS[process.platform] ?? 'xdg-open'), [path], options)
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      child.unref()
      resolve(true)
    }, MAX_WAIT_MS)
    const settle = (isOpen: boolean) => {
      clearTimeout(timer)
      resolve(isOpen)
    }
    // Explorer exits with 1 whatever happens.
    child.on('error', () => settle(false)).on('exit', (code) => settle(code === 0 || isWindows))
  })
}
