/** Cues for how far a sentence can be trusted, and whether it says anything. */
import { type Cue, cue } from './cue.ts'
import { IMPERATIVE } from './requests.ts'

const raw = String.raw

export const GUESS = cue(raw`
  i (?:think|suspect|bet|guess|believe|assume|wonder)|my (?:guess|hunch|theory)|hypothesis
  probably|possibly|perhaps|maybe|likely|might|may be|could be|(?:seems|appears) (?:to|like|that)|looks like`)

export const DIAGNOSIS = cue(`
  root (?:cause|issue|problem)|(?:issue|problem|bug|cause|culprit|reason|failure|leak) (?:is|was)
  the (?:bug|fix|problem)(?=:)|caused by|is causing|due to|found the|turn(?:s|ed) out|comes from`)

export const CORRECTION = cue(`
  (?:real|actual|true) (?:root )?(?:cause|problem|issue|culprit|reason|bug)(?=:| is| was| seems)
  (?:cause|problem|issue|culprit|bug) (?:is|was) (?:actually|really)|turn(?:s|ed) out`)

/** The last attempt did not help. */
export const NO_BETTER = cue(raw`
  (?:that|this|it)(?: still)? (?:did|does|was|is)(?: not|n'?t) (?:work|help|fix|it|the (?:cause|problem|issue))
  that's (?:not it|wrong)|still (?:fail|crash|hang|happen|broken|flak|leak|slow|the same)\w*|same error
  made no difference|(?:i|that|guess|theory|hypothesis) was wrong`)

/** A suspect is found innocent. */
export const CLEARS = cue(
  '(?:is|are|was|were|looks?|works?) (?:actually )?(?:fine|ok|correctly|innocent|unrelated|not involved)',
)

/** The agent admits that what it said before was off. */
export const CONCEDES = cue(
  "you(?:'re| are) (?:absolutely )?right|my (?:mistake|bad)|i was wrong|i apologi[sz]e|i misread",
)

/** The agent retells what it was told of earlier sessions. */
export const RECALLS = cue(`
  ^(?:in |from |during )?(?:the |our |your |a )?(?:last|previous|earlier|prior) (?:time|session)(?=,? (?:we|you|i|decided|chose|had)\\b)
  ^(?:according to|from|per) (?:the |my |your )?(?:baton|brief|memory)|baton(?:'s)? (?:says|shows|remembers|brief|memory)`)

export const RECOMMENDS = cue(`
  i(?:'d| would)?(?: still)? (?:recommend|suggest|propose|lean|go with)
  my (?:recommendation|suggestion|instinct|proposal)|better approach|seems (?:best|cleanest)`)

export const HYPOTHETICAL = cue(`
  ^if|or
  would|could|(?:we|i|you)'d|you can`)

const ANNOUNCES = cue(
  raw`
  ^(?:(?:now|first|next|then|finally|also|so|actually|but),? )*(?:let's|i'll|i will|i(?:'m| am) (?:now|\w+ing)|need to|time to|looking at)
  ^(?:now )?(?:i (?:also |still |now )?(?:need|want|should|can see|see|have (?:a|all|enough|everything)|understand|notice)|here(?:'s| is| are))
  ^(?:now|first|then|finally),? (?:for|i)|checking|reading|running|looking|searching|starting
  ^feel free|no response|good (?:catch|point|question)
  ^je vais (?:d'abord|regarder|lire|vérifier)|ich (?:schaue|sehe|lese|prüfe) (?:mir )?(?:zuerst|zunächst|jetzt|kurz)
  ^(?:primero |primeiro )?(?:voy a|vou) (?:revisar|mirar|leer|ver|ler|olhar|verificar)|déjame|deixe-me
  let me`,
  /^(?:我先|让我|(?:сначала|сейчас) (?:я )?(?:посмотрю|проверю|прочитаю))|^まず.{0,20}(?:確認し|見てみ|読み|調べ)ます|살펴보겠습니다/i,
)
const SEQUENCE = /^(?:now|first|next|then|finally),? /i

/** The agent says what it is about to do. */
export const NARRATION: Cue = {
  test: (text) => ANNOUNCES.test(text) || (SEQUENCE.test(text) && IMPERATIVE.test(text.replace(SEQUENCE, ''))),
}

export const ACCOMPLISHED = cue(
  raw`
  ^(?:(?:i|we)(?:'ve| have)? (?:also |now )?)?(?:\w{2,}ed(?! (?:by|in|at) )|made|built|wrote|written|rewrote|set|split|kept|ran)
  now|(?:is|are) (?:done|complete|fixed|in place)|(?:has|have) been \w+ed|no longer
  (?:add|remov|fix|updat|chang|creat|mov)ed(?<=[:-] \w+)
  ^ich habe|j'ai|(?:ya )?he \w+[ai]do|ho \w+[aiu]to|añadí|agregué|implementé|adicionei|implementei`,
  /^(?:我?已|(?:я )?(?:добавил|сделал|написал|реализовал|исправил))|しました。?$|했습니다\.?$/i,
)

/** "README updated." */
export const TERSELY_DONE = /^\S+(?: \S+){0,2} (?:added|updated|fixed|written|removed)(?: and |[,.]|$)/

/** Says only that the checks pass or that the work is over. */
export const ALL_WELL = cue(raw`
  (?:pass(?:es|ed|ing)?|green|clean|succeed(?:s|ed)|complete|works?|working|correct|right|good)(?: now| successfully)?[.!]?$(?<=^[\w ,.!]{0,60})`)

export const LEANS_BACK = cue(
  '^this|that|these|those|it|its|they|both|so|but|which|instead|otherwise|then|however|since|because|same|after that',
)
