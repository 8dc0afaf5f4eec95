import { stem as porter2 } from 'porter2'

/** Takes the English endings off a lower-case word, so that "retries" matches "retrying". Other text stays as it is. */
export const stem = (word: string): string => (/^[a-z']+$/.test(word) ? porter2(word) : word)
