import type { Entry } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { isMachineText, promptEntries, withoutInjections } from './prompts.ts'

const MAX_REMEMBERED = 10

/** Texts are redacted. A message that the program queued for itself is kept as '', so that the order stays right. */
export interface QueueState {
  waiting: string[]
  /** Prompts that a `remove` operation added. An attachment that repeats one must not add it again. */
  delivered: string[]
  /** The next prompt comes from the queue. */
  dequeued: boolean
}

function take(texts: string[], text: string): boolean {
  const index = texts.indexOf(text)
  if (index >= 0) texts.splice(index, 1)
  return index >= 0
}

/**
 * What the user typed while the agent was busy. It is reported by queue operations, by an attachment, or by both,
 * and becomes an ordinary prompt if the turn ends first. Each is added once, where the agent saw it.
 */
export class PromptQueue {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: QueueState,
  ) {}

  operate(operation: unknown, content: string): void {
    const { waiting } = this.state
    if (operation === 'enqueue') {
      waiting.push(this.clean(content))
      if (waiting.length > MAX_REMEMBERED) this.deliver(waiting.shift())
    } else if (operation === 'dequeue') {
      waiting.shift()
      this.state.dequeued = true
    } else if (operation === 'remove') {
      const text = content ? this.clean(content) : waiting[0]
      if (text !== undefined && take(waiting, text)) this.deliver(text)
    } else if (operation === 'popAll') {
      // The user took the queued prompts back into the input box.
      waiting.length = 0
    }
  }

  attach(content: string): void {
    const text = this.clean(content)
    if (take(this.state.delivered, text)) return
    const index = this.state.waiting.indexOf(text)
    if (index >= 0) this.state.waiting[index] = ''
    this.add(text)
  }

  /** Call before adding an ordinary prompt. What still waits then was said earlier, and will not be delivered. */
  beforePrompt(content: string): void {
    const { state } = this
    if (!state.dequeued && state.waiting.length > 0) {
      const prompt = this.clean(content)
      for (const text of state.waiting.splice(0)) if (!prompt.includes(text)) this.add(text)
    }
    state.dequeued = false
    state.delivered = []
  }

  /** The prompts that the user typed and the agent has not yet seen. */
  undelivered(): Entry[] {
    return this.state.waiting.flatMap((text) => promptEntries(text, 'queued'))
  }

  private clean(content: string): string {
    const text = withoutInjections(content)
    return isMachineText(text) ? '' : this.builder.clean(text)
  }

  private deliver(text: string | undefined): void {
    if (!text) return
    this.add(text)
    this.state.delivered = [...this.state.delivered, text].slice(-MAX_REMEMBERED)
  }

  private add(text: string): void {
    for (const entry of promptEntries(text, 'queued')) this.builder.add(entry)
  }
}
