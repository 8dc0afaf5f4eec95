import { crc32 } from 'node:zlib'
import type { CacheEntry } from '../../memory/cache-encoding.ts'

/**
 * JSON values by key, as the parts of a cached file. A look-up reads one part, so it costs the same at any size.
 * A part has, for each of its keys, a line break, the key, a tab and the value.
 */

const KEYS_PER_PART = 2

const openingOf = (key: string) => `\n${JSON.stringify(key)}\t`

export function partsOfLookup(values: ReadonlyMap<string, unknown>): string[] {
  const parts = Array.from({ length: 1 + Math.floor(values.size / KEYS_PER_PART) }, () => '')
  for (const [key, value] of values) parts[crc32(key) % parts.length] += openingOf(key) + JSON.stringify(value)
  return parts
}

export function valueIn<Value>({ bytes, partCount }: CacheEntry<unknown>, key: string): Value | undefined {
  const [, rest] = bytes(crc32(key) % partCount)
    .toString()
    .split(openingOf(key))
  return rest === undefined ? undefined : JSON.parse(rest.split('\n', 1)[0] ?? '')
}
