import { getNodeValue, type Node } from 'jsonc-parser'
import { covers, type Format, runsBaton, type Setting, takenBy, Unchangeable } from './format.ts'
import { addMember, endOf, nodeAt, removeMember, replaceValue, treeOf } from './json-edit.ts'
import { appendLines } from './saved-text.ts'

const isBatons = (node: Node) => runsBaton(getNodeValue(node))

/** Baton's items in an array. In a group of hooks that the user has added to, they are the inner ones. */
function itemsOwnedByBaton(array: Node): Node[] {
  return (array.children ?? []).filter(isBatons).flatMap((item) => {
    const lists = (item.children ?? []).flatMap((property) => property.children?.[1] ?? [])
    const shared = lists.find(
      ({ type, children = [] }) =>
        type === 'array' && children.some(isBatons) && children.some((one) => one.type === 'object' && !isBatons(one)),
    )
    return shared ? itemsOwnedByBaton(shared) : [item]
  })
}

function addMissing(text: string, { kind, at, value }: Setting): string {
  const tree = treeOf(text)
  const depth = at.findIndex((_, index) => !nodeAt(tree, at.slice(0, index + 1)))
  const parent = nodeAt(tree, at.slice(0, depth))
  if (parent?.type !== 'object') throw new Unchangeable(`has a "${at.slice(0, depth).join('.')}" that is not an object`)
  const leaf = kind === 'json-item' ? [value] : value
  const nested = at.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), leaf)
  return addMember(text, parent, nested, at[depth])
}

function addSetting(text: string, setting: Setting, all: readonly Setting[]): { text: string; replaced: boolean } {
  const { at, value } = setting
  const node = nodeAt(treeOf(text), at)
  if (!node) return { text: addMissing(text, setting), replaced: false }
  if (setting.kind !== 'json-item') {
    // A key that only supports Baton's entries, such as the format's version, keeps the user's value.
    if (covers(getNodeValue(node), value) || !runsBaton(value)) return { text, replaced: false }
    if (!isBatons(node)) throw takenBy(setting)
    return { text: replaceValue(text, node, value), replaced: true }
  }

  if (node.type !== 'array') throw new Unchangeable(`has a "${at.join('.')}" that is not a list`)
  const items = node.children ?? []
  const holderOf = (wanted: unknown) => items.find((item) => covers(getNodeValue(item), wanted))
  const current = all.filter((other) => other.at.join() === at.join()).flatMap((other) => holderOf(other.value) ?? [])
  const isIn = (item: Node, holder: Node) => item.offset >= holder.offset && item.offset < endOf(holder)
  const stale =
    runsBaton(value) && itemsOwnedByBaton(node).find((item) => !current.some((holder) => isIn(item, holder)))
  if (!stale) return { text: holderOf(value) ? text : addMember(text, node, value), replaced: false }
  // In place, because an agent may remember which hooks were approved by their position.
  const takesItsPlace = !holderOf(value) && stale.parent === node
  const updated = takesItsPlace ? replaceValue(text, stale, value) : removeMember(text, stale)
  return { text: addSetting(updated, setting, all).text, replaced: true }
}

function nextToRemove(tree: Node | undefined, { kind, at, value }: Setting, before: Node | undefined) {
  const node = nodeAt(tree, at)
  if (!node) return undefined
  if (kind !== 'json-item') return isBatons(node) ? node : undefined
  if (node.type !== 'array') return undefined
  if (runsBaton(value)) return itemsOwnedByBaton(node)[0]
  const isValue = (item: Node) => covers(getNodeValue(item), value)
  return nodeAt(before, at)?.children?.some(isValue) ? undefined : node.children?.find(isValue)
}

function removeSetting(original: string, setting: Setting, before: Node | undefined): string {
  let text = original
  for (;;) {
    const node = nextToRemove(treeOf(text), setting, before)
    if (!node) break
    text = removeMember(text, node)
  }
  for (let depth = setting.at.length; depth > 0 && text !== original; depth--) {
    const path = setting.at.slice(0, depth)
    const node = nodeAt(treeOf(text), path)
    const isEmpty = node && /^[[{]\s*[\]}]$/.test(text.slice(node.offset, endOf(node)))
    if (isEmpty && !nodeAt(before, path)) text = removeMember(text, node)
  }
  return text
}

export const json: Format = {
  add(original, settings) {
    let text = treeOf(original) ? original : appendLines(original, '{}\n')
    let replaced = false
    for (const setting of settings) {
      const added = addSetting(text, setting, settings)
      text = added.text
      replaced ||= added.replaced
    }
    return { text, replaced }
  },

  remove(original, settings, beforeText) {
    const before = treeOf(beforeText ?? '')
    const text = settings.reduce((left, setting) => removeSetting(left, setting, before), original)
    if (text === original) return text
    // Supporting keys are removed only if the whole file goes, since the user's own entries may need them by now.
    const bare = settings.reduce((left, { kind, at, value }) => {
      const node = kind === 'json-key' && nodeAt(treeOf(left), at)
      return node && covers(value, getNodeValue(node)) ? removeMember(left, node) : left
    }, text)
    if (before || bare.trim() !== '{}') return text
    return beforeText?.trim() === '' ? beforeText : undefined
  },
}
