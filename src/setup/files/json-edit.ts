import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { Unchangeable } from './format.ts'
import { lineEndOf } from './saved-text.ts'

/**
 * Edits that touch no byte outside the member that they add or remove, and that undo each other.
 * The library's own `modify` reformats the neighbouring lines.
 */

/** Undefined for a text with no value in it. */
export function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length
    const fault = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&')
    throw new Unchangeable(`is not valid JSON (line ${line}: ${fault.toLowerCase()})`)
  }
  if (tree && tree.type !== 'object') throw new Unchangeable('does not hold a JSON object')
  return tree
}

/** Of two equal keys the last one counts, as it does for the agent. */
export const nodeAt = (tree: Node | undefined, path: readonly string[]): Node | undefined =>
  path.reduce(
    (node, key) =>
      node?.type === 'object'
        ? node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1]
        : undefined,
    tree,
  )

export const endOf = (node: Node) => node.offset + node.length
const splice = (text: string, from: number, to: number, inserted = '') =>
  text.slice(0, from) + inserted + text.slice(to)
const indentAt = (text: string, at: number) => /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1))?.[0] ?? ''
const spansLines = (text: string, node: Node) => text.slice(node.offset, endOf(node)).includes('\n')

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(node))
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
}

const indentUnitOf = (text: string) => /^([ \t]+)"/m.exec(text)?.[1] ?? '  '

const onLines = (text: string, value: unknown, indent: string) =>
  JSON.stringify(value, null, indentUnitOf(text)).replaceAll('\n', lineEndOf(text) + indent)

export const replaceValue = (text: string, node: Node, value: unknown): string =>
  splice(
    text,
    node.offset,
    endOf(node),
    spansLines(text, node) ? onLines(text, value, indentAt(text, node.offset)) : JSON.stringify(value),
  )

/** Adds a last item to an array or, with a key, a last property to an object. */
export function addMember(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1)
  const close = endOf(container) - 1
  const at = text.slice(0, close).trimEnd().length
  const name = key === undefined ? '' : `${JSON.stringify(key)}:`
  const outerIndent = indentAt(text, container.offset)
  const onItsOwnLine =
    spansLines(text, container) || (!last && (!container.parent || spansLines(text, container.parent)))

  let member: string
  if (onItsOwnLine) {
    const indent = last && indentAt(text, last.offset) !== outerIndent ? indentAt(text, last.offset) : undefined
    const inner = indent ?? outerIndent + indentUnitOf(text)
    member = `${lineEndOf(text)}${inner}${name && `${name} `}${onLines(text, value, inner)}`
    if (!spansLines(text, container)) member += lineEndOf(text) + outerIndent
  } else {
    const space = text.includes('": ') ? ' ' : ''
    member = `${last ? space : ''}${name && name + space}${JSON.stringify(value)}`
  }
  if (!last) return splice(text, at, at, member)
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`)
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ',')
}

/** Removes an array's item, or the property that has this value. */
export function removeMember(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value
  const container = member.parent
  if (!container?.children) return text
  const previous = container.children[container.children.indexOf(member) - 1]
  const comma = commaAfter(text, member)
  const after = comma === undefined ? text.slice(endOf(member)) : splice(text, comma, comma + 1).slice(endOf(member))
  const before = text.slice(0, member.offset)

  // What follows on the line must not move up behind a comment.
  const startsSharedLine = /\n[ \t]*$/.test(before) && !/^[ \t]*\r?\n/.test(after)
  const keepsSpace = startsSharedLine || (!previous && /^ *[^\s\]}]/.test(after))
  let kept = keepsSpace ? before : before.trimEnd()
  const previousComma = previous && comma === undefined ? commaAfter(text, previous) : undefined
  if (previousComma !== undefined) kept = splice(kept, previousComma, previousComma + 1)
  const isEmptied = kept.trimEnd().length === container.offset + 1 && /^\s*[\]}]/.test(after)
  if (isEmptied) return kept.trimEnd() + after.trimStart()
  return kept + (keepsSpace ? after.replace(/^[ \t]+/, '') : after)
}
