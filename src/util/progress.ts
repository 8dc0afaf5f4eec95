type ProgressListener = (label: string, done: number, total: number) => void

let listener: ProgressListener | undefined

/** Only the command line listens: a hook, the worker and the MCP server have nobody to tell. */
export function onProgress(next: ProgressListener): void {
  listener = next
}

/** Says how far long work has come. Call it before each step, with the number of steps that are done. */
export function reportProgress(label: string, done: number, total: number): void {
  listener?.(label, done, total)
}
