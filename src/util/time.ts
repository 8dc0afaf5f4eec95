export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

/** An ISO time to the minute, in UTC like the daily log. */
export const shortTime = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 16)}`

/** How far a time may lie ahead of this machine's clock and still be believed. */
const OWN_SLACK_MS = 5 * MINUTE_MS
/** A teammate's clock may be set to the wrong time zone. */
export const TEAM_SLACK_MS = DAY_MS

/** Whether a time lies in the future, which means that a clock was wrong. */
export const isFuture = (time: number | string, slackMs = OWN_SLACK_MS): boolean =>
  new Date(time).getTime() > Date.now() + slackMs

/** A number to sort by, larger for what is more recent. A future time counts as oldest, or it would hide all later work. */
export const recency = (time: number | string, slackMs = OWN_SLACK_MS): number =>
  new Date(time).getTime() - (isFuture(time, slackMs) ? 2 ** 50 : 0)
