import { claudeSession } from '../../support/claude-session.ts'

let tasks = 0

/** Stores a session for each list of follow-up prompts, a day apart from `from` on. */
export function said(place, from, ...sessions) {
  const paths = sessions.map((prompts, day) => {
    const startedAt = new Date(Date.parse(from) + day * 86_400_000).toISOString()
    const session = claudeSession(place, { startedAt }).prompt(`The widget${++tasks} is broken.`)
    session.edit(`src/${tasks}.js`).reply('It is mended.')
    for (const prompt of [prompts].flat()) session.prompt(prompt).reply('Done.')
    return session.path
  })
  place.baton('capture', ...paths)
}

export const DRAFTS = ['open the PR as a draft please', 'can you make the PR a draft?', 'push, and open a draft PR']

export const rulesOf = (place, ...flags) => place.json('rules', ...flags)
export const statesOf = (place, ...flags) => rulesOf(place, ...flags).map(({ state, text }) => `${state}: ${text}`)
export const briefOf = (place) => claudeSession(place).start()
