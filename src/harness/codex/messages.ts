import type { Entry } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { promptEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf, textsOf } from '../shared/fields.ts'

const MAX_HELD = 10
/** What Codex sends the model in the user's name: one tagged block, such as the environment, or AGENTS.md. */
const INJECTED = /^\s*(<([a-z_ ]+)[^>]*>.*<\/\2>\s*$|<\/?image\b|# AGENTS\.md instructions|Warning: )/s
/** The editor and the desktop app put open files and attachments above this heading. */
const REQUEST_HEADING = /^\s*# .*?^## My request(?: for Codex)?:\n/ms

export interface MessageState {
  /** The file records the messages as the user saw them, so the model's copies are not needed. */
  hasUserView?: boolean
  /** Redacted prompts from the model's view. They wait, because the user's view of a prompt is written second. */
  held: string[]
}

const requestIn = (text: string): string => text.replace(REQUEST_HEADING, '')

/** Takes each prompt and reply once: as the user saw it where the file has that, and else as the model did. */
export class Messages {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: MessageState,
  ) {}

  fromUserView(role: 'user' | 'assistant', text: string): void {
    this.state.hasUserView = true
    this.state.held = []
    if (role === 'assistant') this.builder.add({ kind: 'reply', text })
    else if (!text.startsWith('<subagent_notification>')) this.builder.add(promptEntry(requestIn(text)))
  }

  /** Returns true if the item shows that the file has no user's view. */
  fromModelView(item: Fields): boolean {
    const { builder, state } = this
    if (state.hasUserView || item.role === 'developer' || item.role === 'system') return false
    if (item.role === 'user') {
      const kinds = listOf(fieldsOf(item.internal_chat_message_metadata_passthrough).content_item_kinds)
      const isTyped = (text: string, index: number) =>
        (kinds[index] ? stringOf(kinds[index])?.startsWith('user.') : true) && !INJECTED.test(text)
      const text = builder.clean(requestIn(textsOf(item.content).filter(isTyped).join('\n')))
      if (text) state.held = [...state.held, text].slice(-MAX_HELD)
      return false
    }
    if (item.role !== 'assistant' && !item.call_id) return false
    const prompts = this.heldPrompts()
    state.held = []
    for (const prompt of prompts) builder.add(prompt)
    if (item.role === 'assistant') builder.add({ kind: 'reply', text: textsOf(item.content).join('\n') })
    return prompts.length > 0
  }

  heldPrompts(): Entry[] {
    return this.state.held.map((text) => promptEntry(text))
  }
}
