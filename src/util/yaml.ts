import { CST, isNode, LineCounter, Parser, parseDocument } from 'yaml'
import { messageOf, UserError } from './errors.ts'
import { assertWithin, LIMITS, overLimit } from './limits.ts'

interface ParsedYaml {
  value: unknown
  /** The line of the value at this path, or of the nearest parent that exists. */
  lineOf(path: readonly PropertyKey[]): number
}

/** Checked on the tokens, because building a document recurses once per level. */
function assertShallow(text: string, source: string): void {
  for (const token of new Parser().parse(text)) {
    if (token.type !== 'document') continue
    CST.visit(token, (_item, path) => assertWithin('yamlDepth', path.length, `The nesting of ${source}`))
  }
}

/** Text copied from a web page brings its code fence, and no-break spaces to indent. Every line keeps its number. */
const withoutPasteMarkup = (text: string) =>
  text.replace(/^```\w*$/gm, '').replace(/^[ \u00a0-]+|:\u00a0/gm, (spaces) => spaces.replaceAll('\u00a0', ' '))

/**
 * Parses within the limits, and reports a fault with the name of its source and its line.
 * With the `failsafe` schema every scalar stays a string, so 3.10 is not 3.1.
 */
export function parseYaml(saved: string, source: string, schema: 'core' | 'failsafe' = 'core'): ParsedYaml {
  assertWithin('yamlBytes', Buffer.byteLength(saved), source)
  const text = withoutPasteMarkup(saved)
  assertShallow(text, source)
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { lineCounter, schema, prettyErrors: false, logLevel: 'error' })
  const [fault] = document.errors
  if (fault) throw new UserError(`${source}, line ${lineCounter.linePos(fault.pos[0]).line}: ${fault.message}.`)

  const lineOf = (path: readonly PropertyKey[]): number => {
    const node = document.getIn(path, true)
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1
  }
  try {
    return { value: document.toJS({ maxAliasCount: LIMITS.yamlAliases }), lineOf }
  } catch (error) {
    if (!/alias count/i.test(messageOf(error))) throw new UserError(`${source}: ${messageOf(error)}.`)
    throw new UserError(`The use of aliases in ${source} is ${overLimit('yamlAliases')}.`)
  }
}
