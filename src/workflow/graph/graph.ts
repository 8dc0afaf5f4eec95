/** The stages of a workflow, and which of them each scope runs. */

export interface Deliverable {
  name: string
  /** Inside the record folder: `<phase>/<stage>/<file>`. */
  path: string
  /** The slug of the stage that writes it. */
  stage: string
  optional: boolean
}

export interface Stage {
  /** Text, so that 3.10 is not 3.1. */
  number: string
  slug: string
  phase: string
  lead: string
  contributors: string[]
  /** Each contributor writes a file of their own, without which the gate stays shut. */
  ensemble: boolean
  inputs: Deliverable[]
  outputs: Deliverable[]
  gate: boolean
  /** Complete as soon as it is reached. */
  automatic: boolean
  instructions: string
}

export interface Scope {
  name: string
  keywords: string[]
  stages: string[]
}

export interface Graph {
  phases: { number: string; name: string }[]
  /** In the order that they run. */
  stages: Stage[]
  scopes: Scope[]
  defaultScope: string
  /** What each role answers for. */
  roles: { name: string; duty: string }[]
}

export const stageFolder = (stage: Pick<Stage, 'phase' | 'slug'>): string => `${stage.phase}/${stage.slug}`

export const contributionPath = (stage: Stage, role: string): string => `${stageFolder(stage)}/contributions/${role}.md`

export const stageLabel = (stage: Pick<Stage, 'number' | 'slug'>): string => `${stage.number} ${stage.slug}`
