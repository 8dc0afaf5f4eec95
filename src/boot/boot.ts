#!/usr/bin/env node
import { join } from 'node:path'
import { runLazily } from './loader.ts'

/** The installed command. */

if (process.env.BATON_DEBUG) {
  // The same program as an ordinary bundle with a source map, so that stacks name source files and functions.
  process.setSourceMapsEnabled(true)
  require(join(__dirname, 'debug.js'))
} else runLazily('./cli.js')
