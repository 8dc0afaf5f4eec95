/** Words by what they are about. A team that the weights never saw uses other words, but of the same themes. */
import { stem } from '../../../util/stem.ts'
import { memoised } from '../memoised.ts'

const WORDS = {
  looks: `padding margin color colour font css px mobile spacing icon button layout hover width height style styling badge
    card sidebar footer navbar scroll responsive tailwind animation border theme gray blue green desktop viewport`,
  tidying: `unused dead redundant duplicate duplication helper extract rename typo cleanup simplify import constant variable
    hardcoded lint linter nit nitpick cast assertion stale minor refactor consistency consistent formatting gofmt prettier
    shared inline hoist signature literal`,
  design: `api schema cache database db migration protocol queue lock architecture interface storage server client endpoint
    transaction layer dependency package module registry provider adapter contract format index table column worker
    process event pipeline engine model persist boundary async concurrent atomic idempotent lazy namespace sql`,
  safety: `auth token secret security key encrypt permission credential leak race collision corruption injection sanitize
    untrusted safe hash validate validation crash deadlock`,
  policy: `default fallback fall legacy backward compatibility compat deprecate opt optional require mandatory limit cap
    timeout retry priority precedence exclusive disable enable config setting flag env reject skip ignore block fatal
    gate allow treat truth`,
  testing: 'test spec mock fixture coverage assert e2e playwright vitest jest pytest flaky locator selector suite',
  writing: `docs doc documentation document readme comment wording section article prose sentence paragraph bullet heading
    note tone guide example clarify jsdoc changelog`,
  process: `commit push pr branch merge worktree review reviewer feedback coderabbit copilot finding phase plan task todo
    bump version regenerate rebase conflict address wip checkpoint`,
  status: 'pass successfully verified ready complete done clean correctly properly working green ok',
  looking: 'look read explore understand check search find see examine inspect start picture context',
  making: 'add implement create support build introduce migrate replace remove switch integrate rewrite redesign',
  mending: 'fix resolve prevent correct handle bug error fail failure broken issue problem',
}

const THEMES = new Map(
  Object.entries(WORDS).flatMap(([theme, words]) => words.split(/\s+/).map((word) => [stem(word), theme] as const)),
)

/** Empty for a word of no theme. */
export const themeOf = memoised((word) => THEMES.get(stem(word)) ?? '')

const wordsIn = (text: string): string[] =>
  text
    .replace(/`[^`]*`/g, '')
    .toLowerCase()
    .match(/[a-z]+/g) ?? []

/** Each once. */
export const themesIn = (text: string): string[] => [...new Set(wordsIn(text).map(themeOf))].filter(Boolean)

const WEIGHTS: Record<string, number> = {
  design: 1,
  safety: 1,
  policy: 1,
  looks: -1,
  tidying: -1,
  testing: -1,
  writing: -1,
}

/** Above 0 for a text that is about how the system works, and below for one about its looks, tidiness, tests or prose. */
export const weightOfSubject = (text: string): number =>
  wordsIn(text).reduce((sum, word) => sum + (WEIGHTS[themeOf(word)] ?? 0), 0)
