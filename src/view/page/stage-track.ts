import type { Workflow, WorkflowStage } from '../model.ts'
import { html, svg } from './dom.ts'

/** A workflow's stages in a line, with an arc for each jump. */

const STEP = 26
const RADIUS = 8
const ARC_HEIGHT = 30

const GLYPHS: Record<string, string> = {
  completed: 'M-3.5 0l2.5 2.5 4.5-5',
  stale: 'M0-4v4.5m0 3v.1',
  skipped: 'M-3.5 0h7',
  active: 'M-1.5-3 3 0-1.5 3z',
  'awaiting-approval': 'M-2-3v6m4-6v6',
  revising: 'M3 1a3.2 3.2 0 1 1-1-3.5M3-4v2H1',
}

export const standingOf = ({ state, stale }: WorkflowStage): string => (stale ? 'stale' : state)
export const inWords = (standing: string): string => standing.replace('-', ' ')

function node(stage: WorkflowStage, x: number, y: number): SVGElement {
  const standing = standingOf(stage)
  return svg(
    'g',
    { class: `node ${standing}`, transform: `translate(${x} ${y})` },
    svg('title', {}, `${stage.number} ${stage.slug}: ${inWords(standing)}`),
    svg('circle', { r: RADIUS }),
    svg('path', { d: GLYPHS[standing] }),
  )
}

export const stageMark = (stage: WorkflowStage): SVGElement =>
  svg('svg', { class: 'mark', viewBox: '-9 -9 18 18', 'aria-hidden': true }, node(stage, 0, 0))

export function stageTrack({ stages, jumps }: Workflow): HTMLElement {
  const y = (jumps.length > 0 ? ARC_HEIGHT : 0) + RADIUS + 2
  const xAt = (at: number) => at * STEP + RADIUS + 2
  const xOf = (slug: string | undefined) => xAt(slug ? stages.findIndex((stage) => stage.slug === slug) : stages.length)
  const arcs = jumps.map(({ from, to }) => {
    const [start, end, foot] = [xOf(from), xOf(to), y - RADIUS - 2]
    const peak = foot - Math.min(ARC_HEIGHT * 1.25, 16 + Math.abs(end - start) / 8)
    return svg(
      'g',
      { class: `jump ${end < start ? 'back' : 'forward'}` },
      svg('title', {}, `Jump from ${from ?? 'the end'} to ${to}`),
      svg('path', { d: `M${start} ${foot}C${start} ${peak} ${end} ${peak} ${end} ${foot}m-3.5-5 3.5 5 3.5-5` }),
    )
  })
  const [width, height] = [xAt(stages.length) + 2, y + RADIUS + 2]
  const track = svg(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, width, 'aria-hidden': true },
    svg('path', { class: 'rail', d: `M${xAt(0)} ${y}H${xAt(stages.length - 1)}` }),
    arcs,
    stages.map((stage, at) => node(stage, xAt(at), y)),
  )
  return html('span', { class: 'track' }, track)
}
