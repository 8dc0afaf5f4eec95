import { createHash } from 'node:crypto'

export const SEED = process.env.BATON_FAULT_SEED ?? '1'

/** In all. `npm run test:faults` raises it. */
export const KILLS = Number(process.env.BATON_FAULT_KILLS ?? 10)

/** Numbers from 0 up to 1, the same for one seed and name. */
export function chance(name) {
  let drawn = 0
  return () => createHash('sha256').update(`${SEED} ${name} ${drawn++}`).digest().readUInt32BE() / 2 ** 32
}
