// Imported lazily through this file, so that the bundle keeps only these two of the library's functions.
export { writeBlob, writeTree } from 'isomorphic-git'
