import type { Harness, Origin } from '../../harness/harness.ts'
import type { Step } from '../step.ts'

/** What the user must still do in this agent, and how far it can be relied on. */
export async function notesOn(agent: Harness, root: string, origin: Origin = 'project'): Promise<string[]> {
  const steps = (await agent.installer()).pendingSteps(root, process.env, origin)
  const caveat = agent.tested
    ? []
    : ['Support follows its documented formats, and is untested against the real program.']
  return [...steps, ...caveat].map((text) => `${agent.label}: ${text}`)
}

export const agentNotes: Step = {
  async install({ clone, agents }) {
    const notes = await Promise.all(agents.map((agent) => notesOn(agent, clone.repo.root)))
    return notes.flat().map((text) => ({ kind: 'note', text }))
  },
}
