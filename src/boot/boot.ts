#!/usr/bin/env node
import { join } from 'node:path'
import { runCached } from './code-cache.ts'

/** The installed command. It runs the modules that the build made of `src/cli.ts`, each when it is first used. */

type Table = Record<string, (exports: object, require: (id: string) => unknown) => void>

const words = process.argv.slice(2, process.argv[2] === 'hook' ? 5 : 3)
const use = words.filter((word) => /^[a-z][a-z-]{0,15}$/.test(word)).join('.')
const loaded = new Map<string, object>()
const tableIn = (file: string) => runCached(join(__dirname, file), use, () => loaded.size) as Table
const program = tableIn('program.js')

function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id)
  const known = loaded.get(id)
  if (known) return known
  const exported = {}
  loaded.set(id, exported)
  const evaluate = program[id] ?? tableIn(id)[id]
  evaluate?.(exported, load)
  return exported
}

load('./cli.js')
