/** A stretch of stored text. Agents and people alike put code between backticks. */
export interface Span {
  text: string
  isCode: boolean
}

/** The text without the backticks that enclose code. Any other backtick stays. */
export const spansOf = (text: string): Span[] =>
  text.split(/(?<!`)`([^`]+)`(?!`)/).flatMap((part, at) => (part ? { text: part, isCode: at % 2 === 1 } : []))
