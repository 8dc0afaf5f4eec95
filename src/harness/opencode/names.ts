export const AGENT = 'opencode'
