import { loadConfig } from '../config/load.ts'
import { distil } from '../distill/offline.ts'
import { findRepo } from '../git/repo.ts'
import { readSettings } from '../git/settings.ts'
import { harnessOfTranscript } from '../harness/detect.ts'
import { createRedactor } from '../redact.ts'
import { fitItems, renderItems, SUMMARY_BUDGET } from '../summary.ts'
import { plural } from '../text.ts'
import { addWarning } from '../warnings.ts'
import type { Action } from './shell/command.ts'

export const distill: Action = async (args) => {
  const [path = ''] = args.operands
  const budget = args.count('budget') ?? SUMMARY_BUDGET
  const repo = findRepo(process.cwd())
  const config = await loadConfig(repo && { root: repo.root, git: readSettings(repo) }, {})
  const redact = createRedactor(config['redact.patterns'])

  const harness = await harnessOfTranscript(path)
  const { conversation } = await (await harness.transcripts()).read(path, { redact })
  const { id, cwd, records, unreadable, usage } = conversation
  if (unreadable > 0) addWarning(`${plural(unreadable, 'record')} of ${path} could not be read.`)
  const summary = distil(conversation, cwd ? [findRepo(cwd)?.root ?? cwd] : [])
  const items = fitItems(
    summary.items.map((item) => ({ ...item, text: redact(item.text) })),
    budget,
  )
  if (summary.items.length === 0) addWarning('Nothing was asked or done in this session.')
  return {
    json: {
      id: id ?? null,
      agent: harness.name,
      title: summary.title,
      records,
      unreadable,
      tokens: usage ?? null,
      items,
    },
    text: renderItems(items),
  }
}
