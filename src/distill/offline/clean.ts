import { plainSpaces, plainText } from '../../util/text.ts'
import { relativeText } from '../paths.ts'

/** Makes a text from the transcript fit to show: relative paths, and no terminal escapes. */
export type Clean = (text: string) => string

export const cleanerFor =
  (roots: readonly string[]): Clean =>
  (text) =>
    relativeText(plainSpaces(plainText(text)), roots)
