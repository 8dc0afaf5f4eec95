import { createHash } from 'node:crypto'
import type { Gathered } from './gather.ts'
import { asData, entriesElement, FRONT_ELEMENT, HISTORY_ELEMENT, packElement } from './model.ts'
import script from './page/main.ts?script'
import base from './page/styles/base.css?raw'
import detail from './page/styles/detail.css?raw'
import header from './page/styles/header.css?raw'
import panes from './page/styles/panes.css?raw'
import small from './page/styles/small.css?raw'
import timeline from './page/styles/timeline.css?raw'
import workflows from './page/styles/workflows.css?raw'

const style = [base, header, timeline, detail, workflows, panes, small].join('')

const policySource = (source: string) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`

/** The page may run its own script and style and nothing else: no request, no form, no markup made from text. */
const policy = () =>
  [
    "default-src 'none'",
    `script-src ${policySource(script)}`,
    `style-src ${policySource(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ')

const dataElement = (id: string, data: string) => `<script type="text/plain" id="${id}">${data}</script>`

export const pageOf = ({ front, history, months }: Gathered): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Baton</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. It uses no network.</noscript>
${dataElement(FRONT_ELEMENT, asData(front))}
<script>${script}</script>
${dataElement(HISTORY_ELEMENT, asData(history))}
${months.map(({ entries, pack }, at) => dataElement(entriesElement(at), entries) + dataElement(packElement(at), pack)).join('\n')}
</body>
</html>
`
