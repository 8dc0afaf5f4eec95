/** Ordinary phrases that show what a sentence is doing. English first, then the plainest markers of a few other languages. */

const anyOf = (...sources: string[]) => new RegExp(sources.join('|'), 'i')
const phrases = (...sources: string[]) => `\\b(?:${sources.join('|')})\\b`
const opening = (...sources: string[]) => `^(?:${sources.join('|')})\\b`

const WE_WILL = "(?:we|i)(?:['’]ll| will| shall|['’](?:re|m) going to| (?:are|am) going to)"
const ADOPT = 'go with|stick (?:with|to)|switch (?:\\w+ ){0,3}to|standardi[sz]e on|settle on|adopt|stay (?:on|with)'

export const DECIDED = anyOf(
  '^(?:(?:final|design|key) )?(?:decision|decided|verdict|agreed)(?: made| \\d)?(?::| [-–—] | to )',
  phrases(
    "(?:decided|opted|agreed)(?<!(?:not|n't|never|be) (?:yet )?\\w+) (?:to|on|that|against|for|not|we)",
    "(?:we|i)(?:['’]ve| have)? (?:chose|chosen|picked|selected|settled on|went (?:with|for))",
    '(?:the|our|my) decision (?:is|was)',
    `(?:${WE_WILL}|let['’]?s|let us)(?: just| now| instead)? (?:${ADOPT})`,
    "(?:we['’]ll|we will|we(?:['’]re| are) going to|let['’]?s|let us)(?: just| now| not| instead)? (?:use|keep(?! going)|store|drop|pick|choose)",
    "(?:we(?:['’]re| are)|i(?:['’]m| am)) (?:going with|sticking with|switching to|moving to|choosing)",
    "we (?:won['’]t|will not) (?:use|support)",
  ),
  opening('chose', 'picked', 'going with', 'went with', 'settled on', 'sticking with', 'go with'),
  'decid(?:imos|í|ido|iu)|usaremos|vamos a? ?usar|décidé|décision ?:|entschieden|entscheidung:|wir (?:verwenden|nehmen|nutzen)|решил|решение:|决定|決定|采用|採用|ことにし|결정',
)
/** A choice only if it comes with a reason or a rejected alternative. */
export const CHOOSES = anyOf(
  phrases(
    `${WE_WILL}(?: just| now)? (?:use|keep|store)`,
    "(?:i|we)(?:['’]ve| have|['’]re| are|['’]m| am)? (?:used|using|use|kept|switched|stored)",
  ),
  '^(?:\\S+ ){0,6}uses .*(?:instead of|rather than).*(?:because|since|so that|to avoid)',
  opening('used?', 'using', 'switch(?:ed|ing)', 'kept', 'keeping'),
)
export const REASON = anyOf(
  phrases(
    'because',
    'since',
    'so that',
    'so (?:we|it|they|the)',
    'to (?:avoid|keep|prevent|ensure)',
    'due to',
    'as it',
    'otherwise',
  ),
  'porque|parce que|weil |потому|因为|ため|ので',
)
export const CONTRAST = anyOf(phrases('instead', 'rather than', 'no longer', 'in favou?r of'))
export const OPENS_REASON = anyOf(
  opening('because', 'reason', 'rationale', 'why:', 'the reason', 'that way', 'otherwise'),
)

const HELP = '(?:really )?(?:work|help|fix (?:it|this|the)|solve|pan out|scale|be used)'
export const FAILED = anyOf(
  '^(?:dead[ -]end|failed (?:attempt|approach)|tried)\\b',
  "(?:^|\\b(?:i|we)(?:['’]ve| have| had| also| first| already| then)* )(?:tried|attempted|experimented with)\\b.*(?:\\b(?:but|however|fail\\w*|broke|crash\\w*|no luck|not)\\b|n['’]t)",
  `\\b(?:(?:did|does|wo|would|could|ca)n['’]?t|(?:did|does|will|would|can) ?not) ${HELP}\\b(?<!\\b(?:that|which|when|if) .{0,45})`,
  `^(?:that|this|it) (?:\\w+ ){0,2}(?:\\w+n['’]?t|not) ${HELP}\\b`,
  phrases(
    'would (?:break|be (?:overkill|risky|too \\w+))',
    '(?:made no difference|had no effect|made (?:it|things) worse|no luck|red herring|dead end|ruled? (?:\\w+ )?out|gave up on|abandoned|disproved?|backed out|rolled (?:it |that )?back)',
    "(?:is|was|are|were)(?: not|n['’]t) (?:the|a) (?:real |root |actual )?(?:cause|problem|culprit|issue|reason|bottleneck)",
    "(?:['’]s|is) not the (?:real |root |actual )?(?:cause|problem|culprit|issue|reason)",
    '(?:i|that|this|guess|theory|hypothesis|assumption|diagnosis|idea) (?:about .{1,40} )?(?:was|is|proved) (?:wrong|mistaken|incorrect)',
    'i was \\w+ing the wrong|turned out (?:not|to be (?:wrong|too|a dead))|(?:i|we) reverted|failed because',
  ),
  opening('reverted (?:the|my|to)', '(?:that|this|it) (?:also )?failed', '(?:i |we )?rejected', '(?:i|we) (?:also )?considered .*but'),
  'no funcion[óa]|não funcion|n.a pas (?:marché|fonctionné)|ne (?:marche|fonctionne) pas|nicht funktioniert|funktioniert nicht|не сработал|не помог|行不通|不行|尝试.*但|试了.*但|うまくいか|試しましたが|試したが',
)

export const LATER = anyOf(
  '^(?:the )?(?:next(?: steps?| up| time| session)?|to-?do|remaining(?: work)?|still to do|left to do|follow[ -]?up|tomorrow|later)(?: ?[:,]| [-–—] | (?:is|are|we|i|you|will|would)\\b)',
  phrases(
    "still(?<!(?:['’]d|would) still) (?:needs?|have to|has to|to (?:do|be)|open|pending|outstanding)",
    "(?:not|n['’]t) (?:\\w+ ){0,2}yet|yet to|remains? to be|left to do|what(?:['’]s| is) left|what remains",
    'next (?:steps?|thing|task) (?:is|are|will|would)',
    '(?:as|for|in|to) a (?:\\w+ )?follow[ -]?up|(?:for|until) later|(?:is|are|was) (?:deferred|postponed)|future enhancement',
    '(?:tomorrow|next session|next time)',
  ),
  '^(?:siguiente|próximo|pendiente|ensuite|prochaine étape|reste à|nächste|als nächstes|далее|дальше|осталось|следующ)|下一步|接下来|待办|次は|次のステップ|다음 단계',
)
export const LATER_TOPIC =
  /^(?:\W*|suggested |recommended |possible )(?:next(?: steps?| up)?|to-?dos?|remaining|still (?:to do|open|needed)|left to do|what(?:'s| is) (?:left|next)|follow[ -]?ups?|pending|open (?:items|issues|questions|tasks)|optional next step|future work|not done)\b(?! question)|^(?:下一步|次のステップ|próximos pasos|nächste schritte|prochaines étapes)/i
export const DECISION_TOPIC = /^(?:\w+ ){0,2}decisions?(?: made)?:?$/i
export const FAILURE_TOPIC =
  /^(?:dead ends?|what (?:did not|didn't) work|(?:failed|rejected) (?:attempts|approaches|alternatives))/i
export const PURPOSE_TOPIC =
  /^(?:goals?|summary|context|overview|objective|problem|purpose|background|primary request.*|intent):?$/i
export const ROUTINE_TOPIC =
  /^(?:verification|files? (?:to |and )?\w*|imports?|benefits|strengths|sources|examples?|how to use.*|usage|(?:pros|cons)\b.*|all user messages|key technical concepts)\b/i

export const RULE = anyOf(
  "(?:^|[,;:–—-] |\\b(?:please|and|but|also|just|you|(?:we|you) should|must|to) )(?:never|always|do not|don['’]?t(?! (?:know|think|see|understand|have|get|remember))|avoid|no more)\\b",
  phrases(
    "must(?:n['’]t)?(?! have been)",
    "(?<!there )should(?: not|n['’]t| only| never| always)",
    'from now on',
    'make sure',
    'remember (?:to|that)',
    'going forward',
  ),
  opening('stop \\w+ing', 'prefer', 'only (?:use|ever)', 'important(?=:)', 'rule(?=:)', 'remember(?=:)'),
  '^(?:no (?:uses|use|toques)|nunca|siempre|sempre|não use|jamais|toujours|n.utilise|niemals|immer|никогда|всегда|не используй|不要|别|禁止|必须)|ないで',
)
const VERBS =
  `add adjust allow apply ask avoid build bump call change check clean commit configure consider convert copy cover create debug
  define delete deploy describe disable do document drop edit enable ensure evaluate explain export extend extract figure find finish fix follow
  format generate get give go handle help hide ignore implement import improve include increase inline install investigate keep leave limit
  list log look lower make mark mention merge migrate move name note open optimi[sz]e pass pin port prefix print push put raise read rebase
  reduce refactor release remove rename reorder replace reply respond restore return reuse revert review rewrite run save send set show
  simplify skip sort split start stop store strip support swap switch take tell test throw treat try turn undo update upgrade use validate
  verify wire wrap write`.split(/\s+/)
export const REQUEST = anyOf(
  `(?:^|[,;:] | [-–—] |\\b(?:and then|then|but) )(?:(?:now|also|and|then|just|first|so|only|actually|maybe|ok) )*(?:${VERBS.join('|')}) (?!(?:is|are|was|were|has|fails?|failed|passes|doesn't|of)\\b)`,
  phrases(
    "please|pls|let['’]?s(?! (?:say|see))",
    '(?:can|could|would|will) you|(?:can|could|shall) we',
    "i(?: do| would|['’]d| really| just| also)? (?:want|need|prefer|suggest|like|rather)",
    "i(?: would|['’]d) (?!have|be|think|say|guess|not)\\w+",
    '(?:we|you)(?: do| also| really| only)? (?:need to|have to|want to|ought to|can just)|you can|we need|it would be (?:good|nice|better|great)',
    '(?<!\\b(?:how|what|why|where|which|there) )should(?! (?:i|we|be (?:able|fine|seeing)|have))|needs to',
  ),
)

export const IMPERATIVE = anyOf(`^(?:${VERBS.join('|')}|restart) (?!(?:is|are|was|has|of)\\b)`)
/** Its subject is in the heading above it. */
export const LACKS_SUBJECT = anyOf(
  `^(?:(?:${VERBS.join('|')}|load|contain|detect|provide)e?s (?!(?:is|are|were|have|of|for|now|run|pass)\\b)|(?:used|called) (?:by|in|at|for)\\b)`,
)
/** Asks for something to be done once, rather than for how things should be. */
export const ERRAND = anyOf(
  '\\b(?:(?:double[ -])?check|review|investigate|explain|evaluate|examine|respond|reply|look (?:at|into)|have a look|figure out|write (?:up|down)|(?:tell|show) me|do a test|pause)\\b(?<=^.{0,45})',
  '\\b(?:log|file|create|open|make)\\b.{0,25}\\b(?:issue|bug|ticket|pr|pull request|commit)\\b',
)
/** The agent admits that what it said before was off. */
export const CONCEDES = anyOf(
  phrases(
    "you(?:['’]re| are) (?:absolutely )?right",
    'my (?:mistake|bad)',
    'i was wrong',
    'i apologi[sz]e',
    'i misread',
  ),
)

export const GUESS = anyOf(
  phrases(
    'i (?:think|suspect|bet|guess|believe|assume|wonder)',
    'my (?:guess|hunch|theory|hypothesis)',
    'hypothesis',
    'probably',
    'possibly',
    'perhaps',
    'maybe',
    'likely',
    'might',
    'may be',
    'could be',
    '(?:seems|appears) (?:to|like|that)',
    'looks like',
    'must (?:be|have been) \\w+ing',
  ),
)
export const DIAGNOSIS = anyOf(
  phrases(
    'root (?:cause|issue|problem)',
    '(?:issue|problem|bug|cause|culprit|reason|failure|leak) (?:is|was)',
    'the (?:bug|fix|problem)(?=:)',
    'caused by',
    'is causing',
    'due to',
    'found the',
    'turns out',
    'turned out',
    'comes from',
  ),
)
export const CORRECTION = anyOf(
  phrases(
    '(?:real|actual|true) (?:root )?(?:cause|problem|issue|culprit|reason|bug)',
    '(?:cause|problem|issue|culprit|bug) (?:is|was) (?:actually|really)',
    'turn(?:s|ed) out',
  ),
)
export const REVERSAL = anyOf(
  opening('actually', 'no,', 'wait'),
  phrases(
    'scratch that',
    'on second thoughts?',
    'changed? (?:my mind|our minds?|of plans?)',
    'never ?mind',
    'forget (?:that|it|about)',
    'after all',
    'instead(?! of)',
  ),
)
/** The user, or a test, says that the last attempt did not help. */
export const NO_BETTER = anyOf(
  "\\b(?:that|this|it)(?: still)? (?:did|does|was|is)(?: not|n['’]?t) (?:work|help|fix|it\\b|the (?:cause|problem|issue))",
  phrases(
    "that['’]s (?:not it|wrong|no good)",
    'still (?:fail|crash|hang|happen|broken|flak|leak|slow|get|see|the same)\\w*',
    'same error',
    'made no difference',
    '(?:i|that|guess|theory|hypothesis) was wrong',
  ),
)

export const RECOMMENDS = anyOf(
  phrases(
    "i(?:['’]d| would)?(?: still)? (?:recommend|suggest|propose|lean|go with)",
    'my (?:recommendation|suggestion|instinct|proposal)',
    'better approach',
    'seems (?:best|cleanest)',
  ),
)
export const OFFER =
  /^(?:(?:do you )?want me to|would you like me to|(?:should|shall) (?:i|we)|(?:do you )?want to|would you like to) (?:(?:go ahead and|also|at least|just) )?/i

export const NARRATION = anyOf(
  "^(?:(?:now|first|next|then|finally|also|so|actually|but),? )*(?:let me|let['’]s|i['’]ll|i will|i(?:['’]m| am) (?:going to|now|\\w+ing)|i (?:also |still )?(?:need|want|should|can see|see|have (?:a|all|enough|everything)|(?:now )?understand|notice)|need to|time to|here(?:['’]s| is| are)|looking at)\\b",
  `^(?:now|first|next|then|finally),? (?:the |for |i |${VERBS.join('|')})`,
  '^(?:checking|reading|running|looking|searching|starting|let me know|feel free|no response|good (?:catch|point|question))\\b',
  '\\blet me\\b',
)
export const ACCOMPLISHED = anyOf(
  "^(?:(?:i|we)(?:['’]ve| have)? (?:also |now )?)?(?:\\w{2,}ed|made|built|wrote|written|rewrote|set|split|kept|ran)\\b",
  phrases('now', '(?:is|are) (?:done|complete|fixed|in place)', '(?:has|have) been \\w+ed', 'no longer'),
  ': (?:add|remov|fix|updat|chang|creat|mov)ed\\b',
)
/** Says only that the checks pass or that the work is over. */
export const ALL_WELL =
  /^(?:all |the |both |everything |lint |build )?[\w ,]{0,40}\b(?:pass(?:es|ed|ing)?|green|clean|succeed(?:s|ed)|complete|works?(?: now)?|working(?: now)?|looks? (?:good|correct|right)|good)(?: now| successfully)?[.!]?$/i
/** A chore of the moment, which no later session needs to hear of. */
export const CHORE =
  /^(?:(?:please|now|ok|and|then|just|let['’]?s|can you|could you|go ahead and)[ ,]+)*(?:commit|push|(?:re-?)?run|continue|proceed|go (?:on|ahead)|try again|do (?:it|that|this)|(?:make|create|open) (?:a |the )?(?:draft )?(?:pr|pull request|commit)|(?:have|take) a look|look at|check|show me|review|move on|pause|resume)\b/i
export const LEANS_BACK =
  /^(?:this|that|these|those|it|its|they|both|so|but|which|instead|otherwise|then|however|since|because|same|after that)\b/i
