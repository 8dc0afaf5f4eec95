import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'

const importsOf = (path, text) =>
  [...text.matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)].map(([, to]) => posix.join(posix.dirname(path), to))

/** Every TypeScript file in `src/`, with the files that it imports: for a value or a type, at once or later. */
export const sources = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts'))
  .map((path) => {
    const text = readFileSync(`src/${path}`, 'utf8')
    return { path, text, imports: importsOf(path, text) }
  })

/** One circle for each import that leads back to a file on the way to it. */
export function circlesIn(files) {
  const imports = new Map(files.map((file) => [file.path, file.imports]))
  const finished = new Set()
  const circles = []
  function visit(path, way) {
    if (way.includes(path)) circles.push([...way.slice(way.indexOf(path)), path].join(' → '))
    else if (!finished.has(path)) {
      for (const next of imports.get(path) ?? []) visit(next, [...way, path])
      finished.add(path)
    }
  }
  for (const { path } of files) visit(path, [])
  return circles
}
