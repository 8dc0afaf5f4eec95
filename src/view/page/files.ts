import { groupBy } from '../../util/collections.ts'
import type { Entry } from '../model.ts'
import { type Child, fill, html } from './dom.ts'
import { bound } from './header.ts'
import { counted, dayOf, emptyNotice, entryLink, listOfFirst } from './parts.ts'
import { prose } from './prose.ts'
import { splitPane } from './split.ts'
import { addressOf, state, watch } from './state.ts'
import { entries, entryWithId } from './store.ts'

/** A file's reasons: the rules and decisions that concern it, and the commits and sessions that changed it. */

const FILES_SHOWN = 100
const ENTRIES_SHOWN = 10

function entriesByFile(): Map<string, Entry[]> {
  const pairs = entries.flatMap((entry) => (entry.files ?? []).map((file) => ({ file, entry })))
  const groups = [...groupBy(pairs, ({ file }) => file)].sort(([, a], [, b]) => b.length - a.length)
  return new Map(groups.map(([file, own]) => [file, own.map(({ entry }) => entry)]))
}

const relatedOfKind = ({ related = [] }: Entry, wanted: Entry['kind']) =>
  related.flatMap((id) => entryWithId(id) ?? []).filter(({ kind }) => kind === wanted)

function itemOf(entry: Entry): Child {
  const { kind, text, why, author, time } = entry
  const reason = why && !text.includes(why) && ['Why: ', prose(why), ' · ']
  const sessions = kind === 'commit' && relatedOfKind(entry, 'session').map((session) => [' · ', entryLink(session)])
  return [entryLink(entry), html('small', {}, reason, `${author}, ${dayOf(time)}`, sessions)]
}

function reasonsOf(file: string, own: readonly Entry[]): Child {
  const ofKind = (wanted: Entry['kind']) => own.filter(({ kind }) => kind === wanted)
  const naming = entries.filter(({ kind, text }) => kind === 'decision' && text.includes(file))
  const linked = ofKind('commit').flatMap((commit) => relatedOfKind(commit, 'decision'))
  const decisions = [...new Set([...ofKind('decision'), ...naming, ...linked])]
  const hasEnded = ({ standing }: Entry) => standing?.holds === false
  const committers = new Set(ofKind('commit').flatMap((commit) => relatedOfKind(commit, 'session')))
  const groups: [string, Entry[]][] = [
    ['Rules', ofKind('note')],
    ['Decisions', decisions.filter((decision) => !hasEnded(decision))],
    ['Decisions that no longer hold', decisions.filter(hasEnded)],
    ['Commits, with their sessions', ofKind('commit')],
    ['Other sessions that edited it', ofKind('session').filter((session) => !committers.has(session))],
  ]
  return [
    html('h2', {}, file),
    html('p', { class: 'none' }, prose('`baton why FILE:LINE` traces one line, and follows renames.')),
    groups.map(
      ([heading, listed]) =>
        listed.length > 0 && [html('h3', {}, heading), listOfFirst(ENTRIES_SHOWN, listed.map(itemOf), 'spaced')],
    ),
  ]
}

export function files(): HTMLElement {
  const byFile = entriesByFile()
  const field = bound('path', html('input', { type: 'text', 'aria-label': 'File name', placeholder: 'Find a file' }))
  const list = html('ul', { class: 'choices' })
  const rest = html('p', { class: 'none' })
  watch(['path'], () => {
    const matching = [...byFile.keys()].filter((file) => file.toLowerCase().includes(state.path.toLowerCase()))
    const links = matching.slice(0, FILES_SHOWN).map((file) => {
      const cut = file.lastIndexOf('/') + 1
      const attributes = { href: addressOf({ tab: 'files', file }), 'data-id': file }
      return html('li', {}, html('a', attributes, file.slice(cut), html('small', {}, file.slice(0, cut))))
    })
    fill(list, links)
    const isCut = matching.length > FILES_SHOWN
    rest.textContent = `${counted(matching.length, 'file')}${isCut ? `; these ${FILES_SHOWN} changed most` : ''}`
  })
  return splitPane('files', 'file', [field, list, rest], (file) => {
    const own = byFile.get(file)
    if (own) return reasonsOf(file, own)
    return file
      ? emptyNotice('File not found', 'No session, decision or linked commit names it.')
      : emptyNotice('Choose a file', 'See the rules, decisions and sessions behind it.')
  })
}
