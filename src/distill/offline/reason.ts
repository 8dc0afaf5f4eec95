const OPENS_REASON = /(?:\b(?:Why|Reason): |\b(?:because|since|so that) )(.{3,}?)\.?(?: Later: .*)?$/

/** The part of a decision that says why. */
export const reasonIn = (decision: string): string | undefined => OPENS_REASON.exec(decision)?.[1]
