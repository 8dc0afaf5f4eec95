import { describeObstacle, obstacleTo } from '../../capture/model/choices.ts'
import type { Step } from '../step.ts'
import { setGitSetting } from './git-settings.ts'

const LLM_SETTING = 'baton.llm.compaction.llm'

export const modelStep: Step = {
  install(installation) {
    const { llm } = installation
    if (llm === undefined) return []
    const detail = llm === 'none' ? 'sessions are distilled offline' : `sessions are distilled by ${llm}, at your cost`
    const changes = setGitSetting(installation, LLM_SETTING, llm, detail)
    const obstacle = obstacleTo(llm)
    return obstacle ? [...changes, { kind: 'note', text: describeObstacle(obstacle) }] : changes
  },
}
