import type { AddedLine } from '../../git/line-diff.ts'

const CLOSER = /^\s*[)\]}][\s)\]},;]*$/

/** The indexes of the added lines, in runs that follow each other in the file. */
export function runsOf(added: readonly AddedLine[]): [start: number, end: number][] {
  const starts = added.flatMap(({ number }, at) => (number - 1 === added[at - 1]?.number ? [] : at))
  return starts.map((start, at) => [start, starts[at + 1] ?? added.length])
}

/**
 * Gives a line that says nothing by itself, such as a blank one, to the session that wrote the lines around it.
 * A closing bracket goes with the line before it.
 */
export function fillGaps<Writer>(
  added: readonly AddedLine[],
  writers: (Writer | undefined)[],
  isOpen: (at: number) => boolean,
  sessionOf: (writer: Writer) => unknown,
): void {
  for (const [start, end] of runsOf(added)) {
    for (let from = start; from < end; from++) {
      if (writers[from] || !isOpen(from)) continue
      const previous = from > start ? writers[from - 1] : undefined
      while (previous && from < end && !writers[from] && CLOSER.test(added[from]?.text ?? ''))
        writers[from++] = previous
      let to = from
      while (to < end && !writers[to] && isOpen(to)) to++
      const around = [...(from > start ? [writers[from - 1]] : []), ...(to < end ? [writers[to]] : [])]
      const [first] = around
      if (first && around.every((writer) => writer && sessionOf(writer) === sessionOf(first)))
        writers.fill(first, from, to)
      from = to
    }
  }
}
