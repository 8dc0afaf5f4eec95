/** Cues that put a sentence in a section, whoever said it. */
import { cue } from './cue.ts'

const raw = String.raw
const WILL = "(?:we|i)(?:'ll| will|(?:'re|'m| are| am) going to)"
const ADVERB = '(?: just| now| instead| not)?'

export const DECIDED = cue(
  raw`
  ^(?:final |design |key )?(?:decision|decided|agreed)(?: made| \d)?(?=:| - | to )
  ^chose|chosen (?:approach|option|solution|design)|picked|going with|went with|settled on|sticking with|go with
  (?:decided|opted|agreed)(?<!(?:not|n't|never|be) (?:yet )?\w+) (?:to|on|that|against|for|not|we)
  (?:we|i)(?:'ve| have)? (?:chose|chosen|picked|selected|settled on|went (?:with|for))
  (?:the|our|my) (?:decision (?:is|was)|plan is to use)|is the (?:better|best|right) (?:choice|fit)(?=.*(?:because|since))
  it is(?=[.:!]|$)(?<=^[\w.-]+(?: [\w.-]+)? it is)(?<!(?:there|here|yes|so|as|now|think) it is)
  (?:${WILL}|let'?s)${ADVERB} (?:go with|stick (?:with|to)|switch (?:\w+ ){0,3}to|standardi[sz]e on|settle on|adopt|stay (?:on|with))
  (?:we'll|we will|we(?:'re| are) going to|let'?s|let us)${ADVERB} (?:use|keep(?! going| it simple)|store|drop|pick|choose)
  (?:we're|we are|i'm|i am) (?:going with|sticking with|switching to|moving to|choosing)
  we won't (?:use|support)
  decid(?:imos|í|ido|iu)|deciso|usaremos|vamos a? ?usar|(?:nous allons|on va) utiliser|décidé|décision(?= ?:)|entschieden|entscheidung(?=:)|wir (?:verwenden|nehmen|nutzen)`,
  /решил|решение:|будем использовать|决定|決定|采用|採用|ことにし|결정/i,
)

/** A decision only if it comes with a reason or a rejected alternative. */
export const CHOOSES = cue(raw`
  ^used?|using|switch(?:ed|ing)|kept|keeping
  ${WILL}${ADVERB} (?:use|keep|store)
  ${WILL} (?!check|look|read|run|search|try|ask|see)\w+(?=.* (?:instead of|rather than) .*(?:because|since|so that|to avoid))
  (?:i|we)(?:'ve| have|'re| are|'m| am)? (?:used|using|use|kept|switched|stored)
  uses(?=.*(?:instead of|rather than).*(?:because|since|so that|to avoid))`)

export const REASON = cue(
  `
  because|since|so that|so (?:we|it|they|the)|to (?:avoid|keep|prevent|ensure)|due to|as it|otherwise
  porque|parce que|perché|weil`,
  /потому|因为|ため|ので/,
)
export const CONTRAST = cue('instead|rather than|no longer|in favou?r of')
export const OPENS_REASON = cue('^because|reason|rationale|why(?=:)|the reason|that way|otherwise')

const DOES_NOT = "(?:(?:did|does|wo|would|could|ca)n'?t|(?:did|does|will|would|can) ?not)"
const HELP = '(?:really )?(?:work(?! until)|help|fix (?:it|this|the)|solve|pan out|scale|be used)'
const DOUBT = raw`(?=.*(?:\b(?:but|however|fail\w*|broke|crash\w*|no luck|not)\b|n't))`

export const FAILED = cue(
  raw`
  ^dead[ -]end|failed (?:attempt|approach)|tried|reverted (?:the|my|to)|(?:i |we )?rejected
  ^(?:that|this|it) (?:\w+ ){0,2}?(?:failed|${DOES_NOT} ${HELP})
  (?:i|we)(?:'ve)?(?: have| had| also| first| already| then){0,2} (?:tried|attempted|considered|experimented with)${DOUBT}
  ${DOES_NOT} ${HELP}(?<!\b(?:that|which|when|if|why) .{0,45})
  (?:first|earlier|previous|initial) (?:attempt|try|approach)(?=.*\b(?:too|failed|broke|not|didn't)\b)|so (?:i|we) (?:dropped|abandoned|reverted)
  so that's not it|would (?:break|be (?:overkill|risky|too \w+))
  made no difference|had no effect|made (?:it|things) worse|no luck|red herring|a dead end|failed because(?<!(?:tests?|build|ci|checks?|lint) failed because)
  ruled? (?:\w+ )?out|gave up on|(?:i|we) (?:abandoned|reverted)|disprove[ds]?|backed out|rolled (?:it|that) back
  (?:not|(?:is|was|are|were)n't) the (?:real |root |actual )?(?:cause|problem|culprit|issue|reason|bottleneck)
  (?:i|that|guess|theory|hypothesis|assumption|diagnosis|idea) (?:about .{1,40} )?(?:was|proved) (?:wrong|mistaken|incorrect)
  i was \w+ing the wrong|turned out (?:not|to be (?:wrong|too))
  no funcion[óa]|não funcion\w+|n'a pas (?:marché|fonctionné)|nicht funktioniert|funktioniert nicht`,
  /не сработал|не помог|行不通|尝试.{1,60}但|试了.{1,60}但|うまくいか|試しましたが|試したが/,
)

export const LATER = cue(
  raw`
  ^(?:the )?(?:next(?: steps?| up| time)?|to-?do|remaining(?: work)?|follow[ -]?up|later)(?= ?[:,]| - | (?:is|are|we|i|you|will)\b)
  ^siguiente|próximo|pendiente|ensuite|prochaine étape|(?:il )?reste à|resta da|falta|nächste[rs]?|als nächstes
  still(?<!(?:'d|would) still) (?:needs?|have to|has to|to (?:do|be)|open|pending|outstanding)
  (?:not|\w+n't) (?:\w+ ){0,2}yet(?<!\b(?:that|which|when|if) .{0,40})|yet to|remains? to be|remains?(?=\.?$)(?<!\b(?:no|none|nothing) .{0,60})|left to do|what(?:'s| is) left|what remains
  next (?:steps?|thing|task) (?:is|are|will|would)
  (?:as|for|in|to) a (?:\w+ )?follow[ -]?up|(?:for|until) later|(?:is|are|was) (?:deferred|postponed)|future enhancement
  (?:i|we)(?: have not| haven't|'ve not) (?:fixed|added|written|implemented|tested|run|done|committed|pushed|started|finished)
  tomorrow|next session|next time,? let'?s`,
  /^(?:далее|дальше|осталось|следующ)|下一步|接下来|待办|次は|残りは|次のステップ|다음 단계/i,
)

export const LATER_TOPIC = cue(
  `
  ^(?:suggested |recommended |possible |optional )?next(?: steps?| up)?(?! question)
  ^to-?dos?|remaining|still (?:to do|open|needed)|left to do|what(?:'s| is) (?:left|next)|follow[ -]?ups?|pending
  ^open (?:items|issues|questions|tasks)|future work|not done|próximos pasos|nächste schritte|prochaines étapes`,
  /^(?:下一步|次のステップ)/,
)
export const DECISION_TOPIC = cue(raw`^(?:\w+ ){0,2}decisions?(?: made)?:?$`)
export const FAILURE_TOPIC = cue(
  "^dead ends?|what (?:did not|didn't) work|(?:failed|rejected) (?:attempts|approaches|alternatives)",
)
export const PURPOSE_TOPIC = cue(
  '^(?:goals?|summary|context|overview|objective|problem|purpose|background|primary request.*):?$',
)
export const ROUTINE_TOPIC = cue(`
  ^verification|files?|imports?|benefits|strengths|sources|examples?|how to use|usage|pros|cons
  ^all user messages|key technical concepts`)
