/** The page is built from these alone. A string always becomes a text node, so stored text is never markup. */

export type Child = Node | string | false | undefined | readonly Child[]
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>

const nodesOf = (children: readonly Child[]): (Node | string)[] =>
  children.flatMap((child) => (typeof child === 'object' && !(child instanceof Node) ? nodesOf(child) : child || []))

function built<Made extends Element>(element: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.replace(/^on/, ''), value)
    else if (value !== undefined) element.setAttribute(name, String(value))
  }
  element.append(...nodesOf(children))
  return element
}

export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => built(document.createElement(tag), attributes, children)

export const svg = <Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => built(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodesOf(children))
}
