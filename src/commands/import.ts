import { resolve } from 'node:path'
import { type ImportReport, importPath } from '../import/import.ts'
import type { Importable, Tally } from '../import/importable.ts'
import { listed, paragraphs, plural } from '../util/text.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { paint } from './shell/terminal.ts'

const KINDS: Record<Importable['kind'], string> = {
  'memory-folder': 'memory notes',
  ctxloom: "ctxloom's sessions",
  'ai-dlc': 'an AI-DLC record',
}

function counted(records: readonly Tally[], which: 'added' | 'known'): string {
  const found = records.filter((tally) => tally[which] > 0)
  return found.map((tally) => plural(tally[which], tally.record, `${tally.record.replace(/y$/, 'ie')}s`)).join(', ')
}

function describeSource({ kind, path, intent, records, remark }: ImportReport['sources'][number], dryRun: boolean) {
  const [added, known] = [counted(records, 'added'), counted(records, 'known')]
  const lines = [
    `${paint('bold', path)}: ${KINDS[kind]}`,
    added ? `${dryRun ? 'Would add' : 'Added'} ${added}.` : 'Nothing to add.',
    known && `Known already: ${known}.`,
    remark,
    intent && !dryRun && `Go on with: baton flow resume ${intent}`,
  ]
  return lines.filter(Boolean).join('\n  ')
}

export const importFiles: Action = async (args) => {
  const report = await importPath(await openClone(), resolve(args.operands[0] ?? ''), args.flag('dryRun'))
  const { dryRun, sources, leftOut } = report
  const text = paragraphs(
    ...sources.map((source) => describeSource(source, dryRun)),
    listed(
      paint('yellow', 'Left out:'),
      leftOut.map(({ path, reason }) => `${path}: ${reason}.`),
    ),
    dryRun && 'This was a dry run: nothing was written.',
  )
  const foundAny = sources.some(({ records }) => records.some(({ added, known }) => added + known > 0))
  return { json: report, text, exitCode: foundAny || leftOut.length === 0 ? 0 : 1 }
}
