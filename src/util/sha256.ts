import { hash } from 'fast-sha256'

/** For short texts. Loading node:crypto costs a hook more than hashing all its ids in JavaScript. */
export const sha256 = (text: string): Buffer => Buffer.from(hash(Buffer.from(text)))
