/** Fits recall's two scorers to the graded lines in data/substance.txt and data/relevance.txt. */
import { join } from 'node:path'
import type { Scorer } from '../../src/distill/offline/classifier/scorer.ts'
import type { Session } from '../../src/memory/session-file.ts'
import { isTrivial } from '../../src/recall/brief/essence.ts'
import { indexed } from '../../src/recall/index/build.ts'
import { substanceFeatures, substanceOf } from '../../src/recall/index/substance.ts'
import { compare } from '../../src/recall/select/for-prompt.ts'
import { questionOf } from '../../src/recall/select/question.ts'
import { FILES_CONSIDERED } from '../../src/recall/select/situation.ts'
import { isTrunkName } from '../../src/util/trunks.ts'
import { fitScorer, type Judged } from './fit-scorer.ts'
import { groupsIn, shortHash } from './labels.ts'
import { indexOf } from './recall-index.ts'
import { type Asked, readTeamHistory, type TeamHistory } from './team-history.ts'

const RIDGE = { substance: 10, signs: 2 }
/** The signs are not scaled alike, so the descent takes longer than the distiller's. */
const STEPS_OF_SIGNS = 1000
/** By grade. What matters most is to tell the worthless from the rest. */
const WORTH_OF_SUBSTANCE = [0, 0.6, 0.95, 1]
/** A team with more lines than this counts for less a line, or the weights would follow the habits of the largest. */
const SAY = { usualLines: 500, most: 1.5 }

/** By what stands before them on their line, and then the hash of the item's text. */
type Grades = Map<string, number>

/** By heading. */
function gradesIn(file: string, placeLength: number): Map<string, Grades> {
  return new Map(
    groupsIn(file).map(({ heading, lines }) => {
      const grades = lines.flatMap((words) => {
        const place = words.slice(0, placeLength).join(' ')
        return words.slice(placeLength).map((label) => [`${place} ${label.slice(1)}`, Number(label[0])] as const)
      })
      return [heading, new Map(grades)]
    }),
  )
}

interface GradedTeam extends TeamHistory {
  team: string
  substance: Grades
  relevance: Grades
}

async function readGradedTeams(mirrors: string): Promise<GradedTeam[]> {
  const ofSubstance = gradesIn('substance.txt', 1)
  const teams: GradedTeam[] = []
  for (const [heading, relevance] of gradesIn('relevance.txt', 3)) {
    const [team = '', until = ''] = heading.split(' ')
    const history = await readTeamHistory(join(mirrors, team), until)
    teams.push({ ...history, team, relevance, substance: ofSubstance.get(team) ?? new Map() })
  }
  return teams
}

const substanceExamples = ({ team, sessions, substance }: GradedTeam): Judged[] =>
  sessions.flatMap(({ name, items }) =>
    items.flatMap((item) => {
      const worth = WORTH_OF_SUBSTANCE[substance.get(`${name} ${shortHash(item.text)}`) ?? -1]
      return worth === undefined ? [] : { team, features: substanceFeatures(item), worth }
    }),
  )

/** Near enough what the brief shows. The histories do not say who ran a session, so all are taken for one person's. */
function briefedAt(sessions: readonly Session[], { time, branch = 'main' }: Asked): string[] {
  const earlier = sessions.filter((session) => session.endedAt < time && !isTrivial(session)).reverse()
  const [closest, ...close] = earlier.filter((session) => session.branch === branch)
  const isOnTrunk = isTrunkName(branch)
  const shown = new Set([closest ?? [], isOnTrunk || !closest ? earlier.slice(0, 1) : [], close].flat())
  return [...shown].slice(0, isOnTrunk ? 2 : 4).map(({ name }) => name)
}

/** A grade is lost when the distiller comes to word its item otherwise, or the item's session is no longer compared. */
function relevanceExamples({ team, sessions, prompts, relevance }: GradedTeam, scorer: Scorer): Judged[] {
  const entries = sessions.map((each) => ({
    ...indexed(each),
    substance: each.items.map((item) => substanceOf(item, scorer)),
  }))
  const graded = new Set([...relevance.keys()].map((key) => key.split(' ', 2).join(' ')))
  const examples = prompts.flatMap((asked) => {
    const { session, turn, text, time, branch, files, isUnderWay } = asked
    if (!graded.has(`${session} ${turn}`)) return []
    const index = indexOf(entries.filter(({ endedAt }) => endedAt < time).reverse())
    const briefed = briefedAt(sessions, prompts.find((first) => first.session === session) ?? asked)
    const situation = { branch, files: files.slice(0, FILES_CONSIDERED), briefed, isUnderWay, isLeftOut: () => false }
    return compare(index, questionOf(text), situation).findings.flatMap(({ source: { entry }, match, signs }) => {
      const grade =
        'name' in entry ? relevance.get(`${session} ${turn} ${entry.name} ${shortHash(match.item.text)}`) : undefined
      if (grade === undefined) return []
      return { team, features: Object.keys(signs), amounts: Object.values(signs), worth: Math.sign(grade) }
    })
  })
  const say = Math.min(SAY.most, Math.sqrt(SAY.usualLines / examples.length))
  return examples.map((example) => ({ ...example, say }))
}

/** `mirrors` holds each repository at `<owner>/<name>`. */
export async function fitRecall(mirrors: string): Promise<{ substance: Scorer; signs: Scorer; report: string }> {
  const teams = await readGradedTeams(mirrors)
  const lines = teams.flatMap(substanceExamples)
  const substance = fitScorer(lines, RIDGE.substance)
  const matches = teams.flatMap((team) => relevanceExamples(team, substance))
  const graded = (kind: 'substance' | 'relevance') => teams.reduce((sum, team) => sum + team[kind].size, 0)
  return {
    substance,
    signs: fitScorer(matches, RIDGE.signs, STEPS_OF_SIGNS),
    report: `Fitted to ${lines.length} of ${graded('substance')} grades of substance, and ${matches.length} of ${graded('relevance')} of relevance.`,
  }
}
