const words = process.argv.slice(2)

// Hooks run on every turn, so they skip the parser and all that it loads.
if (words[0] === 'hook' && /^\w/.test(words[1] ?? '')) {
  import('./hooks/hook.ts').then(({ hook }) => hook(words.slice(1)))
} else if (words[0] === '--distil-thread') {
  import('./worker/distil-thread.ts').then(({ runDistilThread }) => runDistilThread())
} else if (words[0] === '--announce-visits') {
  import('./capture/announce-visits.ts').then(({ announceFromOutside }) => announceFromOutside(words.slice(1)))
} else {
  import('./commands/shell/run.ts').then(({ runCommandLine }) => runCommandLine(words))
}
