/** A recorded dead end is stored as a decision whose text starts with this. */
export const DEAD_END_LABEL = 'Dead end: '

export const isDeadEnd = ({ text, inferred }: { text: string; inferred: boolean }): boolean =>
  !inferred && text.startsWith(DEAD_END_LABEL)
