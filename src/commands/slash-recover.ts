import { text as readAll } from 'node:stream/consumers'
import { explain } from '../util/errors.ts'
import { plainText } from '../util/text.ts'
import { parseArguments } from './shell/arguments.ts'
import type { Action, Command, Report } from './shell/command.ts'

/** A session's name or id, or the start of one. A lone plain word, such as "continue", is meant for the model. */
const SESSION = /^([a-z\d]\w*-[\w-]*|(?=.*\d)\w{4,})$/i

function chosen(commands: Command[], typed: string): Promise<Report | undefined> {
  async function run(name: string, ...words: string[]): Promise<Report | undefined> {
    const command = commands.find((known) => known.name === name)
    return command && (await command.load())(parseArguments(command, words))
  }

  const [first = '', ...rest] = typed.split(/\s+/)
  if (first === '--previous' || typed === 'previous') return run('recover', '--previous')
  if (!SESSION.test(first)) return run('recover')
  // A first word such as "sign-in" may only look like a session's name. If no session has it, the
  // last one is recovered.
  return rest.length === 0 ? run('show', first) : run('show', first).catch(() => run('recover'))
}

/** What /recover puts before the model. An agent drops the whole slash command if this fails, so it never does. */
export const slashRecover =
  (commands: Command[]): Action =>
  async () => {
    try {
      const report = await chosen(commands, process.stdin.isTTY ? '' : (await readAll(process.stdin)).trim())
      return report && { json: report.json, text: report.text }
    } catch (error) {
      return { json: null, text: `Baton could not recover a session. ${plainText(explain(error))}` }
    }
  }
