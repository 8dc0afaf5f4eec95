import { refreshLinks } from '../../capture/refresh-links.ts'
import { addValue, removeValue } from '../../git/settings.ts'
import { NOTES_REF } from '../../memory/paths.ts'
import { openClone } from '../../worker/open-clone.ts'
import type { Step } from '../step.ts'

// Without the star, every `git log` would warn until there is a note.
export const NOTES_DISPLAY = ['notes.displayRef', `${NOTES_REF}*`] as const

const subject = `git config ${NOTES_DISPLAY[0]}`

/** It comes after the step that fetches the memory. */
export const notes: Step = {
  async install({ clone: { repo } }) {
    const isNew = addValue(repo, ...NOTES_DISPLAY)
    // Opened again, since an earlier step may have chosen another remote.
    await refreshLinks(await openClone(repo))
    return isNew ? [{ kind: 'change', action: 'set', subject, detail: 'makes `git log` show the notes' }] : []
  },
  uninstall: ({ repo }) =>
    removeValue(repo, ...NOTES_DISPLAY) ? [{ kind: 'change', action: 'removed', subject, detail: '' }] : [],
}
