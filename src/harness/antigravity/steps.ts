import { parseJson } from '../../util/text.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { promptEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf, timeOf } from '../shared/fields.ts'
import { describedFormat } from '../shared/jsonl.ts'
import { inTag, withoutTag } from '../shared/tags.ts'

const EDIT_TOOL = /^(write_to_file|(multi_)?replace_file_content)$/
const IGNORED =
  /^(CONVERSATION_HISTORY|CHECKPOINT|GENERIC|FIND|(LIST|VIEW|READ|SEARCH|GREP|MCP|COMMAND|KNOWLEDGE)_\w+|\w+_MESSAGE)$/
const FAILURE = /^\s*The command failed with exit code/m
/** The program's own notes. */
const OWN_FILE = /[\\/]antigravity[\w-]*[\\/]brain[\\/]/

/** A value may be JSON inside the JSON. */
function argumentOf(value: unknown): string {
  const text = stringOf(value) ?? ''
  return (text.startsWith('"') && stringOf(parseJson(text))) || text
}

/** Results carry no call id, so each goes to the oldest open call whose id is the result's type. */
function openCall(builder: ConversationBuilder, { name, args }: Fields): void {
  const { CommandLine, TargetFile } = fieldsOf(args)
  const path = argumentOf(TargetFile)
  if (name === 'run_command') builder.openCall('RUN_COMMAND', { command: argumentOf(CommandLine) })
  if (EDIT_TOOL.test(stringOf(name) ?? '')) {
    builder.openCall('CODE_ACTION', { paths: path && !OWN_FILE.test(path) ? [path] : [] })
  }
}

function takeStep(builder: ConversationBuilder, step: Fields): boolean {
  const text = stringOf(step.content) ?? ''
  builder.at(timeOf(step.created_at))
  switch (step.type) {
    case 'USER_INPUT': {
      const request = withoutTag(inTag(text, 'USER_REQUEST') ?? text, 'hook_context').trim()
      if (request && (step.source ?? 'USER_EXPLICIT') === 'USER_EXPLICIT') builder.add(promptEntry(request))
      return true
    }
    case 'PLANNER_RESPONSE':
      builder.abandonCalls()
      builder.add({ kind: 'reply', text })
      for (const call of listOf(step.tool_calls)) openCall(builder, fieldsOf(call))
      return true
    case 'RUN_COMMAND':
    case 'CODE_ACTION':
      builder.closeCall(
        step.type,
        step.status === 'ERROR' || FAILURE.test(text) ? 'failed' : 'succeeded',
        text.replace(/^\t+/gm, ''),
      )
      return true
    default:
      return IGNORED.test(stringOf(step.type) ?? '')
  }
}

export const stepsFormat = (id: string | undefined) => describedFormat({ id }, takeStep)
