import { join } from 'node:path'
import { listedEntries, type ReadOwnMemory, readMemoryFolder, readNotes } from '../shared/own-memory.ts'
import { geminiHome } from './names.ts'
import { projectsOf } from './transcripts.ts'

/** The repository's own GEMINI.md is left out, since git already shares it. */
export const readOwnMemory: ReadOwnMemory = (request) => [
  ...projectsOf(request.roots, request.env).flatMap((project) => readMemoryFolder(join(project, 'memory'), request)),
  ...readNotes(join(geminiHome(request.env), 'GEMINI.md'), request, (markdown) => listedEntries(markdown, true)),
]
