import fs from 'node:fs'
import { join } from 'node:path'

const RAM_DISK = '/dev/shm'
const NEEDED_BYTES = 2 * 1024 ** 3

/** A folder in memory that has room for the tests and lets their scripts run. A container's often does neither. */
export function usableRamDisk() {
  let probe: string | undefined
  try {
    const { bavail, bsize } = fs.statfsSync(RAM_DISK)
    if (bavail * bsize < NEEDED_BYTES) return undefined
    probe = fs.mkdtempSync(join(RAM_DISK, 'baton-test-'))
    fs.writeFileSync(join(probe, 'script'), '', { mode: 0o755 })
    fs.accessSync(join(probe, 'script'), fs.constants.X_OK)
    return RAM_DISK
  } catch {
    return undefined
  } finally {
    if (probe) fs.rmSync(probe, { recursive: true })
  }
}
