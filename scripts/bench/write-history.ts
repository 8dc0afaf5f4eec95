import { basename, dirname } from 'node:path'
import { writeHistory } from './history.ts'
import { Workplace } from './workplace.ts'

// A process of its own, since one that has held all this starts every program more slowly and so flatters each ratio.
const [dir = '', sessions, ballastMb] = process.argv.slice(2)
await writeHistory(new Workplace(dirname(dir), basename(dir)), Number(sessions), Number(ballastMb))
