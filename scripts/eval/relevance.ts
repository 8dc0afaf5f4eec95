/** Fits the weights of recall's signs to the graded lines in data/relevance.txt. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Entry, RecallIndex } from '../../src/recall/index/entry.ts'
import { postingsOf } from '../../src/recall/index/postings.ts'
import { termLine } from '../../src/recall/index/topics.ts'
import { compare } from '../../src/recall/select/for-prompt.ts'
import { questionOf } from '../../src/recall/select/question.ts'
import { FILES_CONSIDERED } from '../../src/recall/select/situation.ts'
import { fitScorer, type Judged } from './fit-scorer.ts'
import { shortHash } from './labels.ts'
import { readTeamHistory, type TeamHistory } from './team-history.ts'

const RIDGE = 2
/** The signs are not scaled alike, so the descent takes longer than the distiller's. */
const STEPS = 600

/** From 0 to 2, by "session turn source hash". */
type Grades = Map<string, number>

function gradedTeams(): { team: string; until: string; grades: Grades }[] {
  const [, ...groups] = readFileSync(new URL('data/relevance.txt', import.meta.url), 'utf8').split(/^# /m)
  return groups.map((group) => {
    const [[team = '', until = ''] = [], ...lines] = group
      .trim()
      .split('\n')
      .map((line) => line.split(' '))
    const grades = lines.flatMap(([session, turn, source, ...labels]) =>
      labels.map((label) => [`${session} ${turn} ${source} ${label.slice(1)}`, Number(label[0])] as const),
    )
    return { team, until, grades: new Map(grades) }
  })
}

/** The entries are the newest first. */
function indexOf(entries: readonly Entry[]): RecallIndex {
  const postings = postingsOf(entries)
  return {
    size: entries.length,
    newest: Date.parse(entries[0]?.endedAt ?? ''),
    postings: (key) => postings.get(key) ?? { count: 0, listed: [] },
    entry: (number) => entries[number] as Entry,
  }
}

/** A grade is lost when the distiller comes to word its item otherwise, or the item's session is no longer compared. */
function examplesOf(team: string, { sessions, prompts }: TeamHistory, grades: Grades): Judged[] {
  const entries = sessions.map((session) => ({ ...session, terms: session.items.map(({ text }) => termLine(text)) }))
  const graded = new Set([...grades.keys()].map((key) => key.split(' ', 2).join(' ')))
  return prompts
    .filter(({ session, turn }) => graded.has(`${session} ${turn}`))
    .flatMap(({ session, turn, text, time, branch, files, isUnderWay }) => {
      const index = indexOf(entries.filter(({ endedAt }) => endedAt < time).reverse())
      const situation = { branch, files: files.slice(0, FILES_CONSIDERED), isUnderWay, isLeftOut: () => false }
      return compare(index, questionOf(text), situation).findings.flatMap(({ source: { entry }, match, signs }) => {
        const grade =
          'name' in entry ? grades.get(`${session} ${turn} ${entry.name} ${shortHash(match.item.text)}`) : undefined
        if (grade === undefined) return []
        return { team, features: Object.keys(signs), amounts: Object.values(signs), worth: Math.sign(grade) }
      })
    })
}

/** `mirrors` holds each repository at `<owner>/<name>`. */
export async function fitRelevance(mirrors: string): Promise<{ weights: Record<string, number>; report: string }> {
  const examples: Judged[] = []
  let graded = 0
  for (const { team, until, grades } of gradedTeams()) {
    examples.push(...examplesOf(team, await readTeamHistory(join(mirrors, team), until), grades))
    graded += grades.size
  }
  const weights = Object.fromEntries(fitScorer(examples, RIDGE, STEPS))
  return { weights, report: `Fitted to ${examples.length} of the ${graded} graded lines.` }
}
