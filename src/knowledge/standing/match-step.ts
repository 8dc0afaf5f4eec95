import { nameTermsOf, termsOf } from '../wording.ts'

/** Whether a report of later work says that a next step was done. Pure. */

/** Verbs that any step or report may start with, and the words in which a step is offered. */
const GENERAL = new Set(
  termsOf(`add agent ask asked chore commit complete continue do done feat finish finished fix implement left like make me need
    new next please remain shall step still task todo update want write wrote written`),
)
/** The work that remains to get a branch in, all of which is over once it is merged. */
const LANDING = new Set(
  termsOf(`actual branch change ci create final full gh git lint main master merge open pr pull push ready remote request
    review run stage suite test those verification`),
)
const COMMITTING = new Set(termsOf('change create message ready stage those'))
/** A merged branch was committed, built and tested, whatever else these steps say of how. */
const BEFORE_A_MERGE =
  /^(?:commit\b|(?:re-?)?run\b.*\b(?:tests?|lint\w*|ci)\b)|\b(?:failing tests?|tests? (?:\w+ )?(?:still|now) failing|(?:compil\w+|lint|type) (?:errors?|warnings?))\b/i
const AFTER_A_MERGE = /\b(?:prod(?:uction)?|staging|deploy\w*|releas\w*|after|later|follow-up)\b/i
const UNFINISHED =
  /\b(todo|wip|not|later|should|will|need(s|ed)?|next|plan(s|ned)?|yet|revert(ed)?|pending|defer(red)?|skip(ped)?)\b|n['’]t|\?|^User:/i
const UNDOING = /\b(remov|delet|drop|disabl)\w*/i

const MIN_TERMS = 2
const MIN_COVER = 0.75
/** A long report has a few of any step's words by chance. */
const MIN_DENSITY = 0.3

/** Without a list's numbering, and what follows the first sentence. */
const gistOf = (step: string) => step.replace(/^(?:Task |Step |#)\d+:? /, '').split(/\. | - /)[0] ?? ''
const subjectOf = (text: string) => termsOf(text).filter((term) => !GENERAL.has(term))

/** `commit` is done by any commit of the work, and `landing` by the merge of its branch. */
export function choreOf(step: string): 'commit' | 'landing' | undefined {
  const gist = gistOf(step)
  const terms = subjectOf(gist)
  if (/\bcommit\b/i.test(gist) && terms.every((term) => COMMITTING.has(term))) return 'commit'
  if (BEFORE_A_MERGE.test(gist) && !AFTER_A_MERGE.test(gist)) return 'landing'
  const isChore = /\b(commit|push|merge|open|create|run|review)\b/i.test(gist)
  return isChore && terms.every((term) => LANDING.has(term) || /^\d+$/.test(term)) ? 'landing' : undefined
}

/** A test for the reports that say the step was done: they have nearly all its words, and every one of its names. */
export function reportsOf(step: string): (report: string) => boolean {
  const gist = gistOf(step)
  const [terms, names] = [subjectOf(gist), nameTermsOf(gist).filter((term) => !GENERAL.has(term))]
  if (terms.length < MIN_TERMS) return () => false
  const openings = terms.map((term) => term.slice(0, 3))
  return (report) => {
    const lower = report.toLowerCase()
    // Stemming every line of every later commit would be slow.
    if (openings.filter((opening) => lower.includes(opening)).length < MIN_COVER * terms.length) return false
    if (
      (UNFINISHED.test(report) && !UNFINISHED.test(gist.replace(/^\W*(next|todo|still)\W*|\?/gi, ''))) ||
      UNDOING.test(report) !== UNDOING.test(gist)
    )
      return false
    const said = termsOf(report)
    const isSaid = (term: string) => said.includes(term)
    const shared = terms.filter(isSaid).length
    return names.every(isSaid) && shared >= MIN_COVER * terms.length && shared >= MIN_DENSITY * subjectOf(report).length
  }
}
