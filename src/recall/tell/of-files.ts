import { rulesTiedTo } from '../../knowledge/rules/paths.ts'
import { branchFates } from '../../knowledge/standing/branches.ts'
import type { Clone } from '../../memory/clone.ts'
import { dayOf } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import { uniqueBy } from '../../util/collections.ts'
import { clip, oneLine } from '../../util/text.ts'
import type { Candidate } from '../index/entry.ts'
import type { WorkElsewhere } from '../select/for-file.ts'
import { type Line, lineOf, ruleLine } from './lines.ts'
import { type Glance, type Listener, lookUp, tell } from './listener.ts'
import { mayHaveRules, readTiedRules } from './tied-rules.ts'
import { noteLookedUp, type Told } from './told.ts'
import { vet } from './vet.ts'

const ITEMS_TOLD = 4
const BRANCHES_TOLD = 2

interface Known {
  lessons: Candidate[]
  work: WorkElsewhere[]
}

/** A line for each branch of a teammate's that changes one of the files and that the main branch lacks. */
function unmergedWork(clone: Clone, work: readonly WorkElsewhere[]): Line[] {
  const theirs = uniqueBy(
    work.filter(({ session }) => !isBy(session, clone.person)),
    ({ session }) => session.branch,
  )
  const fates = branchFates(
    clone,
    theirs.map(({ session: { branch, endedAt, title, items } }) => {
      return { branch, time: endedAt, subjects: [title, ...items.map(({ text }) => text)] }
    }),
  )
  return theirs.flatMap(({ session: { name, author, branch, endedAt, title }, path }, at) => {
    const fate = fates[at]?.fate
    if (fate !== 'open' && fate !== 'unknown') return []
    const where = fate === 'open' ? branch : `${branch}, which this clone does not have`
    const shown = `Unmerged work: ${author} changed ${path} on ${where}: ${clip(title, 80)} (${dayOf(endedAt)}, session ${name})`
    return lineOf(name, `${branch} changes ${path}`, shown)
  })
}

/** The slower half of the file hook, for when there may be something to say. */
export async function tellOfFiles(
  listener: Listener,
  glanced: Glance<Known>,
  told: Told,
  paths: string[],
): Promise<string> {
  const { repo, reader, harness } = listener
  const clone = await listener.openClone()
  if (!clone.config['recall.on_file']) {
    noteLookedUp(repo, reader, paths, glanced.tip)
    return ''
  }
  const { memory, found } = await lookUp(clone, glanced)
  // While the index is not ready, the files are looked up again at their next touch.
  if (found) noteLookedUp(repo, reader, paths, glanced.tip)
  const lessons = await vet(clone, memory, found?.lessons ?? [], { agent: harness.name, quick: true })
  const tied = mayHaveRules(repo, memory.tip, paths) ? readTiedRules(clone, memory, harness.name) : []
  const lines = [
    ...rulesTiedTo(tied, paths).map(ruleLine),
    ...unmergedWork(clone, found?.work ?? []).slice(0, BRANCHES_TOLD),
    ...lessons.slice(0, ITEMS_TOLD),
  ].filter(({ key }) => !told.keys.has(key))
  const named = clip(oneLine(paths.join(', ')).replace(/[<>]/g, ''), 120)
  const budget = Math.min(clone.config['recall.file_budget'], listener.room)
  return tell(listener, 'file', `# What is known of ${named}`, lines, budget)
}
