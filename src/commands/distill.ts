import type { Request } from '../capture/model/ask-model.ts'
import { checkedLlm } from '../capture/model/choices.ts'
import { loadConfig } from '../config/load.ts'
import type { Config } from '../config/resolve.ts'
import { folderOfEdits } from '../conversation/folder.ts'
import { fitItems, OFFLINE, renderItems, SUMMARY_BUDGET, withText } from '../conversation/summary.ts'
import { distil } from '../distill/offline/distil.ts'
import { findRepo } from '../git/repo.ts'
import { readSettings } from '../git/settings.ts'
import { harnessOfTranscript } from '../harness/detect.ts'
import { createRedactor } from '../redact/redactor.ts'
import { plural } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import type { Action } from './shell/command.ts'

/** Nothing is stored, so the caps count this run alone. */
async function byModel(config: Config, request: Omit<Request, 'ledgers'>) {
  const { askModel, describeTrouble } = await import('../capture/model/ask-model.ts')
  const { describeSpent, unsavedLedger } = await import('../capture/model/usage.ts')
  const ledgers = { session: unsavedLedger(), day: unsavedLedger() }
  const { improved, trouble } = await askModel(config, { ...request, ledgers })
  const spent = ledgers.session.spent()
  if (trouble) addWarning(describeTrouble(config, 'the transcript', trouble.clause))
  addWarning(`Model usage: ${describeSpent(spent)}.`)
  return { improved, spent }
}

export const distill: Action = async (args) => {
  const [path = ''] = args.operands
  const budget = args.count('budget') ?? SUMMARY_BUDGET
  const llm = checkedLlm(args.text('llm')) ?? 'none'
  const repo = findRepo(process.cwd())
  const config = await loadConfig(repo && { root: repo.root, git: readSettings(repo) }, { 'llm.compaction.llm': llm })
  const redact = createRedactor(config['redact.patterns'])

  const harness = await harnessOfTranscript(path)
  const { conversation } = await (await harness.transcripts()).read(path, { redact, skipsLines: true })
  const { id, cwd = folderOfEdits(conversation.turns), records, unreadable, usage } = conversation
  if (unreadable > 0) addWarning(`${plural(unreadable, 'record')} of ${path} could not be read.`)
  const roots = cwd ? [findRepo(cwd)?.root ?? cwd] : []
  const offline = distil(conversation, roots)
  const isAsked = llm !== 'none' && offline.items.length > 0
  const { improved, spent } = isAsked
    ? await byModel(config, { turns: conversation.turns, offline, roots, redact })
    : {}
  const summary = improved ?? offline
  const items = fitItems(
    summary.items.map((item) => withText(item, redact(item.text))),
    budget,
  )
  if (summary.items.length === 0) addWarning('Nothing was asked or done in this session.')
  return {
    json: {
      id: id ?? null,
      agent: harness.name,
      title: summary.title,
      distiller: improved?.distiller ?? OFFLINE,
      modelUsage: spent ?? null,
      records,
      unreadable,
      tokens: usage ?? null,
      items,
    },
    text: renderItems(items),
  }
}
