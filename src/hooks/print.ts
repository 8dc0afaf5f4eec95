import { writeSync } from 'node:fs'

function writeAtOnce(bytes: Buffer): number {
  try {
    return writeSync(1, bytes)
  } catch {
    return 0
  }
}

/** Opening the stream takes a twentieth of a hook's time, so it gets only what a full pipe did not take. It never throws. */
export async function print(text: string): Promise<void> {
  const bytes = Buffer.from(text)
  const rest = bytes.subarray(writeAtOnce(bytes))
  if (rest.length > 0) await new Promise((done) => process.stdout.on('error', done).write(rest, done))
}
