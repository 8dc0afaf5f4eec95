import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { nativeDeflate, zodApart } from '../../scripts/build/plugins.ts'
import { asLazyCommonJs } from '../../scripts/build/rewrite.ts'

const CODE = `import { b } from "./b.js";
import "./effect.js";
const later = () => import("./c.js");
const own = () => b;
export { later, own as first };
`
const chunk = (code) => ({
  name: 'a.js',
  code,
  imports: ['./b.js', './effect.js'],
  dynamicImports: ['./c.js'],
  exports: ['later', 'first'],
})

test('a rewritten module requires each import at its first use', async () => {
  const required = []
  const exported = {}
  new Function(`return ${await asLazyCommonJs(chunk(CODE))}`)()(exported, (id) => required.push(id) && { b: id })
  expect(required).toEqual([])
  expect([exported.first(), exported.first(), await exported.later()]).toEqual(['./b.js', './b.js', { b: './c.js' }])
  expect(required).toEqual(['./b.js', './c.js'])
})

test.each([
  ['imports did not match: ./b.js', '{ b }', '* as b'],
  ['dynamic imports did not match: ./c.js', 'import("./c.js")', 'import(\n"./c.js")'],
  ['exports did not match: later, first', 'export {', 'export{'],
])('the build fails where the rewrite of %s', async (message, shape, otherShape) => {
  await expect(asLazyCommonJs(chunk(CODE.replace(shape, otherShape)))).rejects.toThrow(
    `In a.js, the rewrite of ${message}`,
  )
})

test.each([
  ["the SDK's zod", zodApart],
  ['CompressionStream', nativeDeflate],
  ['pako', nativeDeflate],
])('the build fails where nothing matches the patch of %s', async (name, plugin) => {
  const options = { stdin: { contents: '' }, bundle: true, write: false, logLevel: 'silent', plugins: [plugin] }
  await expect(build(options)).rejects.toThrow(`The patch of ${name} did not match`)
})
