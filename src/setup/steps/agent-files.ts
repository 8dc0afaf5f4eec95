import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { ignoredPaths } from '../../git/work-tree.ts'
import { HARNESSES } from '../../harness/registry.ts'
import { isInside } from '../../util/roots.ts'
import { installablesOf } from '../agents.ts'
import { excludeFile, removeExcludes, updateExcludes } from '../files/exclude.ts'
import { planInstall, planRemoval } from '../files/plan.ts'
import { survey, type TrackedTarget } from '../files/survey.ts'
import { shownPath, worktreesOf } from '../places.ts'
import { type Installation, leftOut, type Outcome, type Removal, type Step } from '../step.ts'

function installIn(worktree: Repo, target: TrackedTarget, isTeams: boolean, setup: Installation): Outcome[] {
  const { clone, manifest } = setup
  const subject = shownPath(clone.repo, join(worktree.root, target.name))
  const detail = target.purposes.join(', ')
  const plan = planInstall(target, manifest.written(target.path))
  if (isTeams && plan.action === 'none') manifest.markTeam(target.path)
  if (plan.action === 'none') return []
  if (plan.action === 'leave') {
    return [leftOut(subject, `${plan.reason}, so it was left alone (${detail}).`, plan.fault)]
  }
  if (target.tracked && !(setup.team && worktree.root === clone.repo.root)) {
    return [leftOut(subject, `is tracked by git, so only \`baton init --team\` changes it (${detail}).`)]
  }
  if (!plan.bytes) return []
  // The file is excluded before it is written, so that an interrupted run leaves nothing for `git status` to show.
  if (!plan.found && !isTeams && target.gitPath) {
    updateExcludes(excludeFile(worktree.commonDir), manifest, [target.gitPath], [])
  }
  manifest.write(target.path, plan.found, plan.bytes, { team: isTeams, exact: !plan.replaced })
  return [{ kind: 'change', action: plan.found ? 'updated' : 'created', subject, detail }]
}

function offerToCommit({ clone: { repo }, manifest }: Installation, targets: readonly TrackedTarget[]): Outcome[] {
  const paths = targets.flatMap(({ gitPath }) => gitPath ?? [])
  updateExcludes(excludeFile(repo.commonDir), manifest, [], paths)
  const ignored = ignoredPaths(repo, paths)
  const written = targets.flatMap(({ path, gitPath }) => (gitPath && manifest.written(path) ? gitPath : []))
  const notes = [
    written.length > 0 && `Commit these for your team: ${written.join(' ')}`,
    ignored.length > 0 && `Your ignore rules hide these, so they take \`git add -f\`: ${ignored.join(' ')}`,
  ]
  return notes.flatMap((text) => (text ? { kind: 'note', text } : []))
}

function removeFrom(worktree: Repo, target: TrackedTarget, { repo, manifest, team }: Removal): Outcome[] {
  const subject = shownPath(repo, join(worktree.root, target.name))
  const written = manifest.written(target.path)
  const plan = planRemoval(target, written)
  if (plan.action === 'none') return []
  if (plan.action === 'leave') return [leftOut(subject, `${plan.reason}, so it was left alone.`, plan.fault)]
  const isHere = worktree.root === repo.root
  if (target.tracked && !written?.team && !(team && isHere)) {
    const rest =
      "is your team's, so it stays. Hooks in it now do nothing here; `baton uninstall --team` takes Baton out."
    return isHere ? [leftOut(subject, rest)] : []
  }
  manifest.restore(target.path, plan.bytes, worktree.root)
  const detail = target.tracked ? 'tracked: commit the change to remove Baton for everyone' : ''
  return [{ kind: 'change', action: plan.bytes ? 'restored' : 'removed', subject, detail }]
}

export const agentFiles: Step = {
  async install(installation) {
    const { clone, agents, team } = installation
    const { repo } = clone
    const excludes = excludeFile(repo.commonDir)
    const hiddenBefore = installation.manifest.written(excludes)?.after
    const local = await installablesOf(agents, 'local', clone.config)
    const shared = team ? await installablesOf(agents, 'team', clone.config) : []
    const teamTargets = survey(repo, shared)
    const isTeams = (target: TrackedTarget) => teamTargets.some(({ path }) => path === target.path)
    // Some agents take a linked worktree's settings from the main one, which also outlives it.
    const main = worktreesOf(repo).filter(({ root, gitDir, commonDir }) => gitDir === commonDir && root !== repo.root)

    const outcomes = [repo, ...main].flatMap((worktree) =>
      survey(worktree, worktree === repo ? [...shared, ...local] : local).flatMap((target) =>
        installIn(worktree, target, isTeams(target), installation),
      ),
    )
    if (team) outcomes.push(...offerToCommit(installation, teamTargets))
    if (installation.manifest.written(excludes)?.after === hiddenBefore) return outcomes
    const detail = 'keeps the files of this clone out of `git status`'
    return [...outcomes, { kind: 'change', action: 'updated', subject: shownPath(repo, excludes), detail }]
  },

  async uninstall(removal) {
    const { repo, manifest } = removal
    const excludes = excludeFile(repo.commonDir)
    const known = [...(await installablesOf(HARNESSES, 'local')), ...(await installablesOf(HARNESSES, 'team'))]
    const outcomes = worktreesOf(repo).flatMap((worktree) => {
      // Another version may have written files that this one does not.
      const current = survey(worktree, known)
      const obsolete = manifest
        .files()
        .filter((path) => isInside(worktree.root, path) && !isInside(repo.commonDir, path))
        .filter((path) => !current.some((target) => target.path === path))
        .map((path) => ({ kind: 'file' as const, path: shownPath(worktree, path), purpose: '', content: '' }))
      return [...current, ...survey(worktree, obsolete)].flatMap((target) => removeFrom(worktree, target, removal))
    })
    if (!removeExcludes(excludes, manifest, repo.commonDir)) return outcomes
    return [...outcomes, { kind: 'change', action: 'restored', subject: shownPath(repo, excludes), detail: '' }]
  },
}
