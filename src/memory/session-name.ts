import { sha256 } from '../util/sha256.ts'

// These lists are part of format 1: every clone must derive the same name.
const QUALITIES =
  'agile bold brave brisk calm clear clever eager fair fleet gentle glad grand happy hardy jolly keen kind lively lucky merry nimble noble proud quick quiet sharp steady sunny swift warm wise'
const COLOURS =
  'amber aqua ash azure beige blue bronze cedar coral cream cyan ebony gold green grey hazel indigo ivory jade lemon lilac lime maple mint navy olive pearl plum rose ruby sage teal'
const ANIMALS =
  'badger bear beaver bison crane deer dove eagle elk falcon finch fox gecko hare hawk heron ibis koala lark lynx marten moose newt otter owl panda raven robin seal swan wolf wren'

/** Three words and 32 bits, such as `calm-teal-otter-1f0c9a3e`. */
export function sessionName(agent: string, id: string): string {
  const hash = sha256(`${agent}\0${id}`)
  const words = [QUALITIES, COLOURS, ANIMALS].map((list, at) => list.split(' ')[hash.readUInt8(at) % 32])
  return [...words, hash.toString('hex', 3, 7)].join('-')
}
