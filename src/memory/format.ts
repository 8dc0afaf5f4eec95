import { UserError } from '../util/errors.ts'
import { FORMAT, FORMAT_FILE, INDEX_FILE } from './paths.ts'
import type { Files } from './snapshot.ts'

/** The format that the text of `baton.yaml` declares. Undefined means that the tree is no memory. */
export function parseFormat(text: string | undefined): number | undefined {
  const declared = /^format: *(\d+) *(#.*)?$/m.exec(text ?? '')?.[1]
  return declared === undefined ? undefined : Number(declared)
}

export const formatOf = (files: Files): number | undefined => parseFormat(files.read(FORMAT_FILE))

export function assertWritable(format: number | undefined): void {
  if (format !== undefined && format > FORMAT) {
    throw new UserError(`This memory is in format ${format}, and this Baton writes only format ${FORMAT}.`, {
      hint: 'Upgrade Baton. Until then you can still read the memory.',
    })
  }
}

const README = `# Baton memory

This branch holds no code. It is the memory of the coding agents that work on this repository, kept by Baton.

| Path | Holds |
|---|---|
| \`MEMORY.md\` | Lasting facts |
| \`daily/\` | A line for each session, decision and diary entry, by day (UTC) |
| \`sessions/\` | Distilled sessions. Their items are inferred from the conversation |
| \`intents/\` | Workflows: state, artifacts and audit trail |
| \`audit/\` | The events that the other files are rendered from |
| \`forgotten/\` | Ids of what was taken back |

\`git log\` of this branch reads as a history of decisions. Do not merge it into a code branch or edit it by hand.
`

export const INDEX_HEADER = '<!-- Change this file with `baton edit`: edits made here are lost. -->\n# Memory\n\n'

/** The files of the memory's first commit. */
export const FOUNDING_FILES: Record<string, string> = {
  [FORMAT_FILE]: `format: ${FORMAT}\n`,
  [INDEX_FILE]: INDEX_HEADER,
  'README.md': README,
  'vercel.json': '{ "git": { "deploymentEnabled": false } }\n',
}
