/**
 * A password can be a plain word, so "the password is swordfish" and "the password is wrong" differ only in vocabulary.
 * These are the words that people use to talk about a secret, in English, German, Spanish, French, Portuguese, Italian and Dutch.
 */

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))

/** Articles, pronouns, prepositions and the like. Words that include one are a sentence, and not a passphrase. */
const GRAMMAR = wordSet(`
  a an the this that these those it its i we you he she they me us them my our your his her their
  is are was were be been being has have had do does did will would can cannot could may might must shall should
  not no never now still also too very just only always often already again ever yet then than so as if but and or nor
  of to in on at by for from with without within into onto via per over under inside outside about above below before after
  between through because since until unless while when where what which who why how there here all any some each every both
  either neither more most less least much many such same other another up down out off once twice please
  der die das den dem ein eine einer nicht kein keine zu sehr noch schon nur auch und oder im mit von bei ist wird muss nie immer
  el la los las un una muy es del en con por para que se su tu debe ya demasiado nunca siempre
  le les une des du de ne pas est trop dans avec pour sur et doit votre toujours jamais
  o os um uma muito em com da deve sempre il lo non troppo di nel che het een niet te van voor nog
`)

/** What is said of a secret, where its ending does not show that it is an adjective or a participle. */
const QUALITIES = wordSet(`
  correct incorrect valid invalid secure insecure safe unsafe set unset known unknown clear unclear wrong right empty blank weak
  strong short long fine ok okay good bad better best worse worst great gone hidden shown given kept lost read reset old new stale
  fresh public private secret plain plaintext cleartext random unique simple complex easy hard ready done sent written taken held
  built made left found meant stolen broken forgotten chosen frozen rewritten overwritten seen spent thrown drawn bound split cut put
  opaque static dynamic fake real true dead live alive enough next last first second final part none nothing something anything
  everything whatever whichever somewhere nowhere elsewhere anywhere everywhere like longer shorter stronger weaker safer older newer
  different absent present important irrelevant relevant redundant sufficient insufficient consistent inconsistent permanent constant
  compliant current persistent transient optional local global internal external personal normal identical critical essential
  ephemeral virtual manual special trivial crucial confidential literal central initial usual equal legal illegal minimal
  temporary necessary unnecessary mandatory compulsory arbitrary binary ordinary primary secondary missing pending legacy obsolete common rare
  numeric alphanumeric automatic specific generic basic symmetric asymmetric deterministic problematic lowercase uppercase
  separate duplicate complete incomplete default standard custom tricky risky flaky messy ugly lengthy tiny huge large small big
  slow fast quick free open full fixed solid robust strict cheap odd strange weird overkill bogus junk garbage corrupt moot toast
  due overdue later soon today tomorrow yesterday anyway instead though however otherwise indeed rather quite almost away back
  sorry yours mine ours theirs tbc wip key king trust balance practice timeouts readonly fail fails pass passes works success error
  falsch richtig korrekt leer kurz lang schwach stark sicher unsicher geheim alt neu weg pflicht bekannt unbekannt optional egal
  mal bien corta larga fuerte segura insegura correcta incorrecta obligatoria necesaria opcional temporal secreta nueva vieja igual misma
  vide faux court faible fort requis bon mauvais facultatif inconnu perdu
  fraca forte curta longa vazia correta incorreta errata corretta debole corto breve vuota sicura obbligatoria
  fout onjuist juist leeg kort zwak sterk veilig verplicht vereist
`)

const QUALITY_ENDING =
  /^[a-z]{2,}(?:teed|[ai]ble|[st]ive|less|ful|ous|tion|sion|ness|ity|[ae]nc[ey]|ment|ware|(?<!f|[ei]l|mi)ly|ally)s?$|^[a-z]{3,}ing$/
const FOREIGN_QUALITY_ENDING =
  /^(?:un|ab|an|ein|aus)?(?:ge|ver|er|be)[a-z]{3,}(?:t|en|d)$|^[a-z]{3,}(?:lich|ig|isch|bar|iert|[ai]d[ao]|[au]t[ao]|aire|oire|ente|lijk|feld)$/

/** Nouns of programming. A value that is one, or a name that is built from one, is code or a remark. */
const TECHNICAL = wordSet(`
  password passwords passwd pass pwd pw passphrase secret secrets token tokens key keys apikey credential credentials cred creds auth
  hash salt digest cipher value values val var variable input output field fields form data body payload param params parameter
  arg args argument option options opts flag flags config cfg conf settings env environment header headers cookie session storage
  store cache file path url uri id name type string str text bytes buffer object array list map result response request req res
  user users username email account client server database db disk memory log logs self await async function lambda typeof return
  zeichen caracteres caratteri tekens
  character characters chars digits letters length minimum maximum min max policy manager prompt login logout signup
  rule support strength recovery expiry history check hint reuse sync access guess reminder flow page screen box library bug test
  raw tmp temp prev ref state props context ctx provider service handler helper source target entry item match change use
  bcrypt scrypt argon jwt oauth bearer hmac vault keychain keyring bitwarden lastpass keepass varchar char uuid json yaml hex ascii unicode
`)

/** The first halves of compounds such as "per-user" and "one-time". */
const COMPOUND_START = wordSet(
  'per non self one single multi read write auto case well re pre server client machine time',
)

export const isGrammar = (word: string): boolean => GRAMMAR.has(word.toLowerCase())
export const isTechnical = (word: string): boolean => TECHNICAL.has(word.toLowerCase())

/** One of the words listed here, or a participle. */
export function isListedWord(written: string): boolean {
  const word = written.toLowerCase()
  if (GRAMMAR.has(word) || QUALITIES.has(word) || TECHNICAL.has(word)) return true
  return (
    QUALITIES.has(word.replace(/^(?:non|un|in)/, '')) || TECHNICAL.has(word.replace(/e?s$/, '')) || /[^e]ed$/.test(word)
  )
}

export const isOrdinaryWord = (word: string): boolean => isListedWord(word) || QUALITY_ENDING.test(word.toLowerCase())

/** "Abgelaufen" or "caducada". Only for a sentence in another language, since "potato" ends the same way. */
export const isForeignQuality = (word: string): boolean => FOREIGN_QUALITY_ENDING.test(word.toLowerCase())

/** "Short-lived" and "up-to-date" are ordinary, and "my-dog-rex" is not. */
export function isOrdinaryCompound(words: readonly string[]): boolean {
  const [first = '', second = ''] = words
  if (words.length === 2 && (COMPOUND_START.has(first.toLowerCase()) || isOrdinaryWord(second))) return true
  return words.every(isOrdinaryWord) || (words.length === 3 && /^(?:to|of|by|and)$/.test(second))
}

/** Several words that are no sentence: "purple monkey dishwasher", or the twelve of a wallet's seed. */
export function isPassphrase(words: readonly string[]): boolean {
  if (words.length < 2 || !words.every((word) => /^[A-Za-z\d!]+$/.test(word))) return false
  if (words.length >= 12)
    return words.every((word) => /^[a-z]{3,8}$/.test(word) && !/^(?:the|and|for|are|not)$/.test(word))
  return (
    !words.some(isGrammar) &&
    words.filter((word) => isOrdinaryWord(word) || isForeignQuality(word)).length * 4 <= words.length
  )
}
