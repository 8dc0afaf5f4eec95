import { stripVTControlCharacters } from 'node:util'
import { onTestFinished } from 'vitest'
import { until } from '../support/sandbox.ts'

/** Runs a shell command on a real pseudo-terminal, through `script`. */
export function terminal(place, command, { rows = 50, columns = 200 } = {}) {
  const sized = `stty rows ${rows} cols ${columns}; ${command}`
  const args = process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', sized] : ['-qec', sized, '/dev/null']
  const { child, done } = place.with({ TERM: place.env.TERM ?? 'xterm', SHELL: '/bin/sh' }).start('script', args)
  onTestFinished(() => child.kill('SIGKILL'))
  let unread = ''
  child.stdout.on('data', (data) => {
    unread += data
  })
  return {
    done,
    type: (keys) => child.stdin.write(keys),
    /** Waits for the pattern in what was shown since the last wait, and returns its match. */
    async shows(pattern) {
      const find = () => pattern.exec(stripVTControlCharacters(unread))
      await until(find, `${pattern}`).catch((error) => {
        throw new Error(`${error.message} in:\n${stripVTControlCharacters(unread)}`)
      })
      const match = find()
      unread = ''
      return match
    },
  }
}

/** All that a command shows on a terminal, escapes included. */
export const shownBy = async (place, command, size = {}) => (await terminal(place, command, size).done).stdout
