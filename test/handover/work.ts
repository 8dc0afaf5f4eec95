import fs from 'node:fs'

export const handoverRefs = (place) => place.git('for-each-ref', '--format=%(refname)', 'refs/baton/handover')

/** HEAD, the index, and every file with its content and mode, ignored ones included. */
export function stateOf(place) {
  const files = {}
  function walk(folder) {
    for (const name of fs.readdirSync(Buffer.from(place.path(folder), 'latin1'), 'latin1')) {
      const path = `${folder}/${name}`
      const full = Buffer.from(place.path(path), 'latin1')
      const stat = fs.lstatSync(full)
      if (name === '.git') continue
      if (stat.isDirectory()) walk(path)
      else
        files[path] = stat.isSymbolicLink()
          ? `-> ${fs.readlinkSync(full)}`
          : `${stat.mode & 0o100} ${fs.readFileSync(full, 'latin1')}`
    }
  }
  walk('.')
  const git = (...args) => place.run('git', args).stdout
  return { branch: git('symbolic-ref', 'HEAD'), head: git('rev-parse', 'HEAD'), index: git('ls-files', '-s'), files }
}

/** A branch with an unpushed commit and every kind of uncommitted change. It needs `MIXED_BASE` committed. */
export const MIXED_BASE = {
  'gone.txt': 'x\n',
  'was-file': 'x\n',
  'was-folder/x': 'x\n',
  'run.sh': 'true\n',
  'kept.txt': 'k\n',
}
export function mixedWork(place) {
  place.git('switch', '-qc', 'feature/parser')
  place.commit('Begin the parser', { 'parser.ts': 'one\n' })
  place.write('a.txt', 'staged\n')
  place.write('only-staged.txt', 'staged\n')
  place.git('add', 'a.txt', 'only-staged.txt')
  place.git('rm', '-q', '--cached', 'kept.txt')
  place.write('a.txt', 'unstaged\r\n')
  for (const path of ['gone.txt', 'was-file', 'was-folder', 'only-staged.txt'])
    fs.rmSync(place.path(path), { recursive: true })
  place.write('was-file/inner', 'now a folder\n')
  place.write('was-folder', 'now a file\n')
  place.write('logo.png', Buffer.from([0x89, 0, 0xff, 0x0d, 0x0a, 1]))
  place.write('-odd "name"\n*é\t.txt', 'odd\n')
  fs.writeFileSync(Buffer.from(place.path('caf\xe9'), 'latin1'), 'not UTF-8\n')
  fs.chmodSync(place.path('run.sh'), 0o755)
  fs.symlinkSync('nowhere', place.path('link'))
}
