import { describeUsage, modelUsage, totalOf } from '../../sessions/capture/model/usage.ts'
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
    if (usage.llm === 'anthropic' && !process.env.ANTHROPIC_API_KEY && !process.env.ANTHROPIC_AUTH_TOKEN) {
      return [{ level: 'warning', text, hint: 'ANTHROPIC_API_KEY is not set here. Set it where you start your agent.' }]
    }
    return [{ level: 'ok', text }]
  },
}
