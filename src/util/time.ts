export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

/** An ISO time to the minute, in UTC like the daily log. */
export const shortTime = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 16)}`
