import { checkedLlm, LLMS } from '../capture/model/choices.ts'
import { type Repo, requireRepo } from '../git/repo.ts'
import type { Harness } from '../harness/harness.ts'
import { harnessNamed } from '../harness/registry.ts'
import type { Clone } from '../memory/clone.ts'
import { defaultAgents, initialisedAgents, isSetUp, outsideHooks } from '../setup/agents.ts'
import { install } from '../setup/install.ts'
import type { InitOptions } from '../setup/step.ts'
import { chooseRemote } from '../setup/steps/sharing.ts'
import { UsageError, UserError } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import { withFirstMinute } from './first-minute.ts'
import { initGlobal } from './init-global.ts'
import { setupReport } from './setup-report.ts'
import type { Action, Arguments } from './shell/command.ts'
import { ask, canAsk } from './shell/confirm.ts'
import { print } from './shell/terminal.ts'

/** Asked once: on the first `init` of a clone whose user has not chosen elsewhere. */
async function offerLlm(args: Arguments, { repo, config }: Clone): Promise<string | undefined> {
  const isChosen = config.sources['llm.compaction.llm'] !== undefined || isSetUp(repo)
  if (isChosen || args.flag('yes') || !canAsk(args)) return undefined
  const { select } = await import('@clack/prompts')
  const answer = await select<string>({
    message: 'How should sessions be summarised? (Any choice works with every agent.)',
    options: LLMS.map((value) =>
      value === 'none'
        ? { value, label: 'Offline, by rules', hint: 'free, and nothing is sent anywhere' }
        : {
            value,
            label: `By a small model, through ${value}`,
            hint: 'it reads the redacted conversation, at your cost',
          },
    ),
  })
  if (typeof answer !== 'string') throw new UserError('Nothing was changed.')
  return answer === 'none' ? undefined : answer
}

/** --yes does not accept the offer to share: only --share or a person's answer may turn sharing on. */
function sharingOf(args: Arguments, clone: Clone): InitOptions['sharing'] {
  const typed = args.text('share')
  return {
    remote: typed === undefined ? undefined : chooseRemote(clone, typed),
    tell: (text) => (args.flag('json') ? process.stderr.write(`${text}\n`) : print(`${text}\n\n`)),
    ask: canAsk(args) && !args.flag('yes') ? ask : undefined,
  }
}

/** An agent that a global set-up or a plugin serves here needs no files, unless `init` gave it some before. */
async function needingFiles(repo: Repo, agents: readonly Harness[]): Promise<Harness[]> {
  const served = await outsideHooks(repo)
  return agents.filter((agent) => !served.has(agent) || initialisedAgents(repo).includes(agent))
}

export const init: Action = async (args) => {
  const named = [...new Set(args.texts('agent'))].map(harnessNamed)
  if (args.flag('global')) return initGlobal(args, named)
  if (args.flag('under')) throw new UsageError('--under goes with --global.')
  const llm = checkedLlm(args.text('llm'))
  const clone = await openClone(requireRepo(process.cwd()))
  const agents = named.length > 0 ? named : await defaultAgents(clone.repo)
  const team = args.flag('team')
  const outcomes = await install(clone, {
    agents: team || named.length > 0 ? agents : await needingFiles(clone.repo, agents),
    team,
    sharing: sharingOf(args, clone),
    llm: llm ?? (await offerLlm(args, clone)),
  })

  const labels = agents.map(({ label }) => label).join(', ')
  function headline(changed: boolean, failed: boolean): string {
    if (failed)
      return `Baton is only partly set up for ${labels}. Mend what is named below and run \`baton init\` again.`
    if (outcomes.some(({ kind }) => kind === 'left-out')) return `Baton is set up for ${labels}, except as named below.`
    if (!changed) return `Baton is already set up for ${labels}. Nothing changed.`
    return `Baton is set up for ${labels}. Start a new session and work as usual; after a clear, /recover brings it back.`
  }
  const report = setupReport(outcomes, headline, { agents: agents.map(({ name }) => name), team })
  return withFirstMinute(args, clone, report)
}
