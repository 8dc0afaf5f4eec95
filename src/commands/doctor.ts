import { requireRepo } from '../git/repo.ts'
import { type Diagnosis, diagnose, repair } from '../setup/diagnose.ts'
import { oneLine, plural } from '../util/text.ts'
import type { Action } from './shell/command.ts'
import { columns, paint } from './shell/terminal.ts'

const COLOURS = { ok: 'green', note: 'cyan', warning: 'yellow', problem: 'red' } as const

function rowsOf({ level, check, text, hint, fix }: Diagnosis): string[][] {
  const advice = hint ?? (fix && 'Run `baton doctor --fix`.')
  const row = [paint(COLOURS[level], level), check, oneLine(text)]
  return advice ? [row, ['', '', paint('dim', oneLine(advice))]] : [row]
}

const asJson = ({ fix, ...finding }: Diagnosis) => ({ ...finding, fixable: fix !== undefined })

export const doctor: Action = async (args) => {
  const repo = requireRepo(process.cwd())
  const { fixed, findings } = args.flag('fix') ? await repair(repo) : { fixed: [], findings: await diagnose(repo) }
  const problems = findings.filter(({ level }) => level === 'problem').length
  const rows = [
    ...fixed.map(({ check, text }) => [paint('green', 'fixed'), check, oneLine(text)]),
    ...findings.flatMap(rowsOf),
  ]
  return {
    json: { healthy: problems === 0, findings: findings.map(asJson), fixed: fixed.map(asJson) },
    text: `${columns(rows)}\n\n${problems === 0 ? 'No problems.' : `${plural(problems, 'problem')}.`}`,
    exitCode: problems === 0 ? 0 : 1,
  }
}
