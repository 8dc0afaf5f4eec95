import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { isUnder } from '../../memory/paths.ts'
import type { Files, Snapshot } from '../../memory/snapshot.ts'
import { readText, writeAtomically } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import { clip, paragraphs, plainText } from '../../util/text.ts'
import { stageFolder, stageLabel } from '../graph/graph.ts'
import { intentFolder, OUTCOMES_FILE } from '../paths.ts'
import { countedStages, stateInWords, titleOf, who } from '../state/describe.ts'
import { type Intent, stepsOfStage } from '../state/intent.ts'
import { figuresOf } from './cost.ts'
import { exceptionsOf, gateRecordOf, lastRunsOf } from './gates.ts'
import { decisionsIn, learningsIn, openQuestionsIn, section, whatIsLeft } from './sections.ts'
import { summaryOf } from './summary.ts'

const EXCERPT_LENGTH = 600

/** The start of an artifact, quoted inside its bullet. */
const excerptOf = (text: string) =>
  clip(plainText(text).trim(), EXCERPT_LENGTH).replace(/^/gm, '  > ').replace(/ +$/gm, '')

function deliveries(memory: Files, intent: Intent): string[] {
  const folder = intentFolder(intent.id)
  const paths = [...intent.artifacts.keys()].sort()
  const texts = memory.readAll(...paths.map((path) => `${folder}/${path}`))
  return countedStages(intent).flatMap((stage) => {
    const own = paths.filter((path) => isUnder(path, stageFolder(stage)))
    if (stage.automatic || (own.length === 0 && stage.state !== 'completed')) return []
    const approval = stepsOfStage(intent, stage.slug).findLast(
      ({ move }) => move.type === 'stage.approved' && move.stage === stage.slug,
    )
    const approved = stage.state === 'completed' && approval && `approved by ${who(approval.event)}`
    const standing = [stateInWords(stage.state), approved, stage.stale && 'stale'].filter(Boolean).join(', ')
    const artifacts = own.map((path) => `- \`${path}\`\n${excerptOf(texts.get(`${folder}/${path}`) ?? '')}`)
    return [`### ${stageLabel(stage)}: ${standing}`, artifacts.join('\n') || 'It left no artifact.']
  })
}

function codeOf({ events }: Intent): string[] {
  const commits = events.flatMap(({ commit }) => commit?.slice(0, 12) ?? [])
  const branches = [...new Set(events.flatMap(({ branch }) => branch ?? []))]
  return [
    ...(branches.length > 0 ? [`Branches: ${branches.join(', ')}`] : []),
    ...(commits.length > 0
      ? [`The work began at commit ${commits[0]} and was last recorded at ${commits.at(-1)}.`]
      : []),
  ]
}

// A hash in the document shows whether it has been edited, in any clone and with no local state.
const sealed = (body: string) =>
  `${body}\n\n<!-- Written by \`baton flow outcomes\`, which asks before replacing edits. ${hashOf(body).slice(0, 16)} -->`

export function outcomesDocument(memory: Snapshot, intent: Intent): string {
  const delivered = deliveries(memory, intent)
  const record = gateRecordOf(intent)
  const figures = figuresOf(summaryOf(intent, memory)).map(([label, value]) => `| ${label.trim()} | ${value} |`)
  const body = paragraphs(
    `# Outcomes: ${titleOf(intent)}`,
    titleOf(intent) !== intent.description && `> ${intent.description}`,
    '## What was delivered',
    ...(delivered.length > 0 ? delivered : ['No stage has delivered anything yet.']),
    section('Code', codeOf(intent)),
    section('Checks, as last run', lastRunsOf(record), 'None was recorded.'),
    section('Exceptions at the gates', exceptionsOf(record)),
    section('Decisions', decisionsIn(memory, intent), 'None was recorded.'),
    section('Learnings', learningsIn(intent)),
    section('Open questions', openQuestionsIn(intent)),
    section('Limits and next steps', whatIsLeft(intent)),
    `## Workflow footprint\n\n${['| Figure | Value |', '|---|---|', ...figures].join('\n')}`,
    `## The full record\n\nEvery artifact and the audit trail are in \`${intentFolder(intent.id)}/\` on the branch \`baton/memory\`. ` +
      `\`baton flow replay ${intent.id}\` tells the story.`,
  )
  return `${sealed(body)}\n`
}

/** Whether there is a file at the root that holds something other than what Baton wrote. */
export function hasEditedOutcomes(repo: Repo): boolean {
  const text = readText(join(repo.root, OUTCOMES_FILE))?.trimEnd()
  return Boolean(text) && text !== sealed(text?.slice(0, text.lastIndexOf('\n\n<!--')) ?? '')
}

export function writeOutcomes(repo: Repo, document: string): void {
  writeAtomically(join(repo.root, OUTCOMES_FILE), document)
}
