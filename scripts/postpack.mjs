// Puts back the manifest that prepare.mjs set aside for `npm pack`. `npm publish` packs it as it is.
import fs from 'node:fs'

if (fs.existsSync('package.json.original')) fs.renameSync('package.json.original', 'package.json')
