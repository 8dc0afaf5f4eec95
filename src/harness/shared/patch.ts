/** The files that a patch in the `apply_patch` tool's format touches. */
export const patchedPaths = (patch: string): string[] =>
  [...patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)].map(([, path = '']) => path.trim())
