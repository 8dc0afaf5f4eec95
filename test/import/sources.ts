import { SECRET } from '../support/secret.ts'

/** What the other tools write, as files by path. */

export const MEMORY_FOLDER = {
  'memory/MEMORY.md': `# Project memory
<!-- Keep it short. -->

The café's orders
are in cents.

## Never
- Deploy on a Friday
  - nor before a holiday
- Share the token ${SECRET}

## Commands
Seed with:

\`\`\`sh
# a comment
npm run seed
\`\`\`
`,
  'memory/daily/2026-03-01.md': `# 2026-03-01

- Read the tax rules
- 09:15 — Wrote the parser
- Then its tests

## 2:30 PM Review
- Bob asked for [rounding](docs/rounding.md)
`,
}

export const CTXLOOM = {
  '.ctxloom/memory/distilled/7f3a.md': `---
session_id: 7f3a
distilled_at: 2026-03-02T10:00:00.123456789Z
entry_count: 40
summary: Tax bands
---

# Session summary

### Open Items
- Round half to even

### State
The parser reads every band.

### Decisions
- Keep rates in a table, since they change each year

### Key Context
- The sandbox key is ${SECRET}

### Errors
- None.
`,
  '.ctxloom/memory/distilled/session-old.yaml': `session_id: old
created_at: 2026-01-05T08:00:00+01:00
content: |
  ### Completed
  - Moved invoices to SQLite
`,
}

const PHASES = {
  INITIALIZATION: 'workspace-scaffold workspace-detection state-init',
  IDEATION: 'intent-capture market-research feasibility scope-definition team-formation rough-mockups approval-handoff',
  INCEPTION:
    'reverse-engineering practices-discovery requirements-analysis user-stories refined-mockups domain-design units-generation contract-design delivery-planning',
  CONSTRUCTION:
    'functional-design nfr-requirements nfr-design infrastructure-design code-generation build-and-test ci-pipeline',
  OPERATION:
    'deployment-pipeline environment-provisioning deployment-execution observability-setup incident-response performance-validation feedback-optimization',
}

/** `boxes` has the planned stages after initialization. Version 7 has 32 stages, and 8 has 33. */
export function stateFile(version, boxes, { current = 'none', status = 'Running' } = {}) {
  const named = (slugs) =>
    version === 7 ? slugs.replace('domain-design', 'application-design').replace(' contract-design', '') : slugs
  const sections = Object.entries(PHASES).map(([phase, slugs]) => {
    const rows = named(slugs)
      .split(' ')
      .map((slug) => [slug, phase === 'INITIALIZATION' ? 'x' : boxes[slug]])
      .map(([slug, box]) => `- [${box ?? ' '}] ${slug} — ${box ? 'EXECUTE' : 'SKIP'}`)
    return `### ${phase} PHASE\n${rows.join('\n')}\n`
  })
  return `# AI-DLC State Tracking

## Project Information
- **Project**: Export invoices

## Stage Progress
- [x] ci-pipeline — EXECUTE
- **Scope**: pasted
- **Project Type**: Brownfield
- **Scope**: home-made
- **Start Date**: 2026-03-01T09:00:00Z
- **State Version**: ${version}

## Stage Progress
<!-- [ ] not started, [x] completed -->

${sections.join('\n')}
## Current Status
- **Current Stage**: ${current}
- **Status**: ${status}
`
}

export const auditEntry = (minute, event, fields = {}) =>
  `\n## An entry\n**Timestamp**: 2026-03-01T09:${minute}:00Z\n**Event**: ${event}\n${Object.entries(fields)
    .map(([name, value]) => `**${name}**: ${value}\n`)
    .join('')}\n---\n`

export const RECORD = 'aidlc/spaces/default/intents/260301-export'
const stage = 'requirements-analysis'

export const AI_DLC = {
  [`${RECORD}/aidlc-state.md`]: stateFile(
    8,
    { [stage]: 'x', 'user-stories': 'S', 'domain-design': '?', 'code-generation': ' ' },
    { current: 'domain-design' },
  ),
  [`${RECORD}/audit/laptop-0123456789ab.md`]: `# AI-DLC Audit Log\n${[
    auditEntry('01', 'HUMAN_TURN'),
    auditEntry('10', 'GATE_REJECTED', { Stage: stage, Feedback: `Cover refunds\n## Also\ndrop ${SECRET}` }),
    auditEntry('30', 'GATE_APPROVED', { Stage: stage, 'User Input': 'Go on' }),
  ].join('')}`,
  [`${RECORD}/audit/vm-ba9876543210.md`]: `# AI-DLC Audit Log\n${[
    auditEntry('20', 'QUESTION_ANSWERED', { Stage: stage, Details: 'CSV, see /home/carol/notes.md' }),
    auditEntry('21', 'SENSOR_PASSED', { 'Sensor ID': 'required-sections', 'Stage slug': stage, 'Duration ms': 12 }),
    auditEntry('22', 'SENSOR_FAILED', { 'Sensor ID': 'linter', 'Stage slug': stage }),
    auditEntry('23', 'ERROR_LOGGED', { Error: 'TOOL-OUTPUT' }),
  ].join('')}`,
  [`${RECORD}/inception/${stage}/requirements.md`]: `R1: naïve totals, with ${SECRET}\n`,
  [`${RECORD}/inception/${stage}/memory.md`]:
    '> Kept by the tool.\n\n## Tradeoffs\n<!-- example: none -->\n- 2026-03-01T09:25:00Z — CSV before XLSX\n\n## Open questions\n',
  [`${RECORD}/construction/exporter/code-generation/code-summary.md`]: 'One unit.\n',
  [`${RECORD}/.aidlc-recovery.md`]: 'scratch\n',
}

export const EVERYTHING = { ...MEMORY_FOLDER, ...CTXLOOM, ...AI_DLC }

export function writeAll(place, files, encode = (text) => text) {
  for (const [path, text] of Object.entries(files)) place.write(path, encode(text))
  return place
}
