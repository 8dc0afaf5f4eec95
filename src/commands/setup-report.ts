import type { Outcome } from '../setup/step.ts'
import { paragraphs, plainText } from '../util/text.ts'
import type { Report } from './shell/command.ts'
import { columns, paint } from './shell/terminal.ts'

/** The report of `init` or `uninstall`. `headline` is told whether anything changed, and whether anything failed. */
export function setupReport(
  outcomes: readonly Outcome[],
  headline: (changed: boolean, failed: boolean) => string,
  fields: object = {},
): Report {
  const changes = outcomes.filter((one) => one.kind === 'change').map(({ kind, ...change }) => change)
  const leftOut = outcomes.filter((one) => one.kind === 'left-out').map(({ kind, ...left }) => left)
  const notes = outcomes.filter((one) => one.kind === 'note').map(({ text }) => text)
  const failed = leftOut.some(({ fault }) => fault)
  const rows = changes.map(({ action, subject, detail }) => [
    `  ${paint('green', action)}`,
    plainText(subject),
    paint('dim', detail),
  ])
  const text = paragraphs(
    headline(changes.length > 0, failed),
    columns(rows),
    leftOut.map(({ reason, fault }) => paint(fault ? 'red' : 'yellow', plainText(reason))).join('\n'),
    plainText(notes.join('\n')),
  )
  return {
    json: { ...fields, changes, leftOut, notes },
    text,
    exitCode: failed ? 1 : 0,
  }
}
