import { describeObstacle, obstacleTo } from '../../capture/model/choices.ts'
import { describeUsage, modelUsage, totalOf } from '../../capture/model/usage.ts'
import type { Check } from '../check.ts'

export const modelCheck: Check = {
  name: 'model',
  ofClone({ repo, config }) {
    const usage = modelUsage(repo, config)
    if (!usage) return []
    const text = `${describeUsage(usage)}.`
    if (totalOf(usage.today) >= usage.dailyCap) {
      return [
        { level: 'warning', text, hint: 'The daily cap is reached. To raise it, set llm.compaction.daily_tokens.' },
      ]
    }
    const obstacle = obstacleTo(usage.llm)
    return [obstacle ? { level: 'warning', text, hint: describeObstacle(obstacle) } : { level: 'ok', text }]
  },
}
