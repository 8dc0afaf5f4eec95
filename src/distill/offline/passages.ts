import { type Block, blocksOf } from './blocks.ts'
import { isProse, sentencesOf } from './sentences.ts'

/** A paragraph or a list item that can be read without the lines around it. */
export interface Passage {
  sentences: string[]
  /** The heading or lead-in that it stands under. */
  topic: string
  kind: 'heading' | 'item' | 'text'
  /** Its number or letter in a list, in capitals, by which a reader may pick it. */
  marker?: string
  /** It describes one of several alternatives, so it is no fact. */
  alternative: boolean
}

const MAX_JOINED_LIST = 220
const SHORT_LINE = 70
const MAX_INLINE_CODE = 90

const NAMED_OPTION = /^(?:option|approach|alternative|opción|opção|方案|案) ?([A-E]|\d)\b[\s:.)：–—-]*/i
const NUMBERED = /^(?:(?:step|phase|task) )?(\d{1,2})[.):] /i
const OFFERS_OPTIONS =
  /\b(?:options|alternatives|approaches|either|(?<!design )choices|(?:like|want) me to|should (?:we|I)|we could|ways to)\b[^.]{0,40}$|^which\b.*\?$|\b(?:opciones|opções|opzioni|optionen|möglichkeiten) ?:$|(?:[两三四几][个种](?:方案|选择|办法)|選択肢.{0,6}|варианта?)[:：。]$/i
/** Its items complete it, and would be false or meaningless alone. */
const BINDS_ITEMS =
  /\b(?:no|not|never|without|if|unless|before|would|could)\b|n't\b|\b(?:that|to|by|for|of|with|because|when|will|should|must|now|and|but)[:：]$/i
const SAYS_NOTHING =
  /\bhere(?:'s| is| are)\b|\b(?:summary|following|changes(?: made)?|as follows|what (?:I|was|we)\b.*)[:：]$/i
const DANGLES =
  /\b(?:is|are|be|was|like|with|to|this|these|as|shows?|says?|run|add|use|try|via|by|in|at|for|of|from|either|because|becomes|now|example|following|here|outputs?|prints?|returns?|gives?|shows)[:：]$/i

const leadsIn = (text: string) => /[:：]$/.test(text)
const unstopped = (text: string) => text.replace(/[.;,:：]$/, '')

/** The items that directly follow a block and belong to it. */
function itemsUnder(blocks: readonly Block[], at: number): Block[] {
  const parent = blocks[at]
  const items: Block[] = []
  for (let next = blocks[at + 1]; next?.kind === 'item' && items.length < 12; next = blocks[at + 1 + items.length]) {
    if (parent?.kind === 'item' && next.depth <= parent.depth) break
    items.push(next)
  }
  return items
}

/** The short paragraph after a lead-in, or the run of bare lines that make up an example. */
function linesUnder(blocks: readonly Block[], at: number): string[] {
  const lines: string[] = []
  let room = MAX_JOINED_LIST
  for (const { kind, text } of blocks.slice(at + 1, at + 12)) {
    room -= text.length
    if (kind !== 'text' || room < 0 || leadsIn(text) || !isProse(text)) break
    if (lines.length > 0 && (text.length > SHORT_LINE || /[.!?]$/.test(text) || /[.!?]$/.test(lines.at(-1) ?? '')))
      break
    lines.push(text)
  }
  return lines
}

/** A sentence that ends in a colon, completed by what follows it, and how many blocks that took. */
function completed(
  lead: string,
  blocks: readonly Block[],
  at: number,
  keepsItems: boolean,
): { text: string; taken: number } {
  const next = blocks[at + 1]
  if (SAYS_NOTHING.test(lead) && lead.length < 80) return { text: '', taken: 0 }
  if (next?.kind === 'code' && next.text.length <= MAX_INLINE_CODE && !/`|^$/.test(next.text)) {
    return { text: `${lead} \`${next.text}\``, taken: 1 }
  }
  const lines = OFFERS_OPTIONS.test(lead) ? [] : linesUnder(blocks, at)
  if (lines.length > 0) return { text: `${lead} ${lines.join(' ')}`, taken: lines.length }
  const items = keepsItems ? [] : itemsUnder(blocks, at)
  const parts = items.map(({ text }) => unstopped(sentencesOf(text)[0] ?? ''))
  const listOf = (count: number) => `${lead} ${parts.slice(0, count).join('; ')}.`
  let count = parts.length
  if (BINDS_ITEMS.test(lead)) while (count > 1 && listOf(count).length > MAX_JOINED_LIST) count--
  else if (listOf(count).length > MAX_JOINED_LIST || items.some(({ text }) => sentencesOf(text).length > 1)) count = 0
  if (count > 0) return { text: listOf(count).replace(/([?!])\.$/, '$1'), taken: items.length }
  const standsAlone =
    next?.kind !== 'heading' &&
    !OFFERS_OPTIONS.test(lead) &&
    !DANGLES.test(lead) &&
    !/^(?:why|how|what|other|some|a few)\b/i.test(lead) &&
    (lead.split(' ').length > 5 || lead.includes('`'))
  return { text: standsAlone ? `${unstopped(lead)}.` : '', taken: 0 }
}

/** A lead-in as short as "Next steps:" is a heading, and each item under it matters on its own. */
const isLabel = (lead: string) => lead.length < 40 && lead.split(' ').length < 5 && !BINDS_ITEMS.test(lead)

/** `keepsItems` says of a lead-in that the items under it are not to be joined to it. */
export function passagesOf(markdown: string, keepsItems = isLabel): Passage[] {
  const blocks = blocksOf(markdown)
  const passages: Passage[] = []
  let heading = ''
  let lead = ''
  /** An item that introduces the items indented under it. */
  let parent = ''
  let option: Block | undefined
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at]
    if (!block || block.kind === 'code' || !isProse(block.text)) continue
    const { kind } = block
    const named = NAMED_OPTION.exec(block.text)
    const isOption = named !== null && (kind !== 'text' || /[:–—-]/.test(named[0]))
    const numbered = kind === 'item' ? null : NUMBERED.exec(block.text)
    const text = block.text.slice((isOption ? named : numbered)?.[0].length ?? 0)
    if (isOption) option = block
    else if (kind === 'heading' ? block.depth <= (option?.depth ?? 0) : kind === 'text' && option?.kind !== 'heading')
      option = undefined
    if (kind !== 'item') lead = ''
    if (kind === 'heading') heading = text
    if (kind !== 'item' || block.depth === 0) parent = ''

    const topic = parent || lead || heading
    const marker = (isOption ? named[1] : (numbered?.[1] ?? block.marker))?.toUpperCase()
    const alternative =
      option !== undefined || (kind === 'item' && (OFFERS_OPTIONS.test(topic) || /^[A-E]$/.test(marker ?? '')))
    const sentences = sentencesOf(text)
    const last = sentences.at(-1) ?? ''
    if (leadsIn(last)) {
      if (kind !== 'item') lead = last
      else if (block.depth === 0) parent = last
      const { text: whole, taken } = completed(last, blocks, at, OFFERS_OPTIONS.test(last) || keepsItems(last))
      sentences.splice(-1, 1, ...(whole ? [whole] : []))
      at += taken
    } else if (kind === 'text' && OFFERS_OPTIONS.test(last)) lead = last
    if (sentences.length > 0) {
      passages.push({
        sentences,
        topic,
        kind: kind === 'heading' && leadsIn(last) ? 'text' : kind,
        marker,
        alternative,
      })
    }
  }
  return passages
}
