/** A script is a list of these steps. The model plays them in order, whichever agent is asking. */

export const say = (text) => ({ kind: 'say', text })

/** Creates a file, at a path relative to the agent's folder. */
export const write = (path, content) => ({ kind: 'write', path, content })

/** Reads a file in the way that the agent usually does. */
export const read = (path) => ({ kind: 'read', path })

export const shell = (command) => ({ kind: 'shell', command })

/** Calls a tool of Baton's MCP server. */
export const mcp = (tool, args = {}) => ({ kind: 'mcp', tool, args })

/** The reply that holds the next step reports a nearly full context, so that the agent compacts. */
export const fillContext = () => ({ kind: 'fill' })

/** Takes the next reply off the script: its text, up to and including one tool call. */
export function takeReply(script) {
  const reply = { texts: [], action: undefined, full: false }
  while (script.length > 0 && !reply.action) {
    const step = script.shift()
    if (step.kind === 'say') reply.texts.push(step.text)
    else if (step.kind === 'fill') reply.full = true
    else reply.action = step
  }
  return { ...reply, text: reply.texts.join('\n\n') || (reply.action ? '' : 'Done.') }
}
