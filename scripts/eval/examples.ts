import { readFileSync } from 'node:fs'
import { candidatesIn, type Source } from '../../src/distill/offline/candidates.ts'
import type { Role } from '../../src/distill/offline/classifier/roles.ts'
import type { Example } from './fit.ts'

/** The sentences of a file in data/, once for each source that their heading names. */
export function writtenExamples(file: 'examples.txt' | 'gate.txt' = 'examples.txt'): Example[] {
  const [, ...groups] = readFileSync(new URL(`data/${file}`, import.meta.url), 'utf8').split(/^# /m)
  return groups.flatMap((group) => {
    const [heading = '', ...lines] = group.trim().split('\n')
    const [role, ...sources] = heading.split(/:? /) as [Role, ...Source[]]
    return lines.flatMap((line, at) =>
      sources.flatMap((source) => {
        const whole = { text: line, source, passage: { kind: 'text', topic: '', alternative: false } } as const
        const candidate = source === 'pick' ? whole : candidatesIn(line.replaceAll('\\n', '\n'), source).at(-1)
        return candidate ? { role, candidate: { ...candidate, position: source === 'pick' ? 0 : at % 4 } } : []
      }),
    )
  })
}
