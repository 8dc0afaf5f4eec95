import { dirname } from 'node:path'
import { findRepo, type Repo } from '../git/repo.ts'
import type { Harness } from '../harness/harness.ts'
import { adoptIfNew, isCovered, namedFolders } from '../sessions/coverage.ts'
import { defaultGlobalAgents, isSetUp } from '../setup/agents.ts'
import { checkedFolder, faultOfFolder, fromHome } from '../setup/global/folders.ts'
import { installGlobally } from '../setup/global/install.ts'
import { finishAdoption } from '../setup/install.ts'
import type { Outcome } from '../setup/step.ts'
import { UsageError, UserError } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import { withFirstMinute } from './first-minute.ts'
import { setupReport } from './setup-report.ts'
import type { Arguments, Report } from './shell/command.ts'
import { canAsk } from './shell/confirm.ts'

async function askForFolder(): Promise<string> {
  const { text } = await import('@clack/prompts')
  const repo = findRepo(process.cwd())
  const answer = await text({
    message: 'Baton will work in every repository under one folder, and nowhere else. Which folder?',
    initialValue: fromHome(repo ? dirname(repo.root) : process.cwd()),
    validate: (typed = '') => faultOfFolder(typed),
  })
  if (typeof answer !== 'string') throw new UserError('Nothing was changed.')
  return answer
}

/** The folders to add. They are never guessed, since they decide whose conversations are stored. */
async function foldersOf(args: Arguments): Promise<string[]> {
  const typed = args.texts('under')
  if (typed.length > 0 || namedFolders()?.length) return typed.map(checkedFolder)
  if (canAsk(args) && !args.flag('yes')) return [checkedFolder(await askForFolder())]
  throw new UsageError('init --global needs the folder that holds your repositories.', {
    hint: 'For example: baton init --global --under ~/code',
  })
}

/** The clone that the command runs in need not wait for its first session. */
async function adoptNow(repo: Repo): Promise<Outcome> {
  adoptIfNew(repo)
  await finishAdoption(repo)
  return { kind: 'change', action: 'updated', subject: fromHome(repo.commonDir), detail: 'git hooks and git config' }
}

export async function initGlobal(args: Arguments, named: readonly Harness[]): Promise<Report> {
  const ofOneClone = ['share', 'team', 'llm'].find(args.flag)
  if (ofOneClone) {
    throw new UsageError(`--${ofOneClone} is for one clone, and cannot go with --global.`, {
      hint: `Run \`baton init --${ofOneClone}\` in that clone afterwards.`,
    })
  }
  const agents = named.length > 0 ? named : await defaultGlobalAgents()
  const outcomes = await installGlobally(agents, await foldersOf(args))
  const repo = findRepo(process.cwd())
  const here = repo && isCovered(repo, 'global') ? repo : undefined
  if (here && !isSetUp(here)) outcomes.push(await adoptNow(here))
  const folders = namedFolders() ?? []
  const scope = `for ${agents.map(({ label }) => label).join(', ')} in every repository under ${folders.map(fromHome).join(', ')}`
  function headline(changed: boolean, failed: boolean): string {
    if (failed) return `Baton is only partly set up ${scope}. Mend what is named below and run this again.`
    return changed ? `Baton is set up ${scope}.` : `Baton is already set up ${scope}. Nothing changed.`
  }
  const text =
    "Each repository's memory stays in its clone. There, `baton init --share` shares it, `baton init --capture` " +
    'captures its past sessions, and `baton uninstall` opts it out.'
  const report = setupReport([...outcomes, { kind: 'note', text }], headline, {
    agents: agents.map(({ name }) => name),
    folders,
  })

  return here ? withFirstMinute(args, await openClone(here), report) : report
}
