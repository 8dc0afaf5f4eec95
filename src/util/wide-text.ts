import stringWidth from 'string-width'

/** The columns that a terminal gives the text. It has a file to itself because the library is slow to load. */
export const widthOfAnyText = (text: string): number => stringWidth(text)
