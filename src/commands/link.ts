import { linkByHand, unlinkByHand } from '../capture/link-by-hand.ts'
import { noteOf } from '../memory/notes/text.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

export const link: Action = async (args) => {
  const [revision = '', typed = ''] = args.operands
  const { link, isNew } = await linkByHand(await openClone(), revision, typed)
  const { commit, session, data } = link
  const headline = `${commit.slice(0, 12)} is ${isNew ? 'now' : 'already'} linked to ${session}.`
  return {
    json: { commit, session, created: isNew, decisions: data.decisions },
    text: `${headline}\n\n${noteOf(commit, [link]).trimEnd()}`,
  }
}

export const unlink: Action = async ({ operands: [revision = '', typed = ''] }) => {
  const { commit, session, wasLinked } = await unlinkByHand(await openClone(), revision, typed)
  return {
    json: { commit, session, removed: wasLinked },
    text: `${commit.slice(0, 12)} ${wasLinked ? 'is no longer linked to' : 'was already unlinked from'} ${session}.`,
  }
}
