import * as z from 'zod/mini'
import { LIMITS } from '../util/limits.ts'
import { clip, oneLine } from '../util/text.ts'

/** The fields of stored records. A teammate wrote them, so each is made safe to print as it is read. */

export const Line = z.pipe(
  z.string(),
  z.transform((text) => clip(oneLine(text), LIMITS.noteCharacters)),
)

export const Identifier = z.string().check(z.regex(/^\w[\w.-]{0,127}$/))

export const ObjectId = z.string().check(z.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/))

/** Any ISO time comes out in UTC, so that times compare as text. */
export const Time = z.pipe(
  z.string().check(z.refine((text) => /^[1-8]\d{3}-\d\d-\d\dT/.test(text) && !Number.isNaN(Date.parse(text)))),
  z.transform((text) => new Date(text).toISOString()),
)
