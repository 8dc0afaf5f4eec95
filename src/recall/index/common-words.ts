/** Words that say nothing of what a prompt is about. A short history would otherwise take them for rare ones. */

/** Grammar and talk. They are no terms at all. */
const FILLER_WORDS = `a about above actually after again against ago ah all almost already also always am an
and another any anymore anything anyway are aren around as at away back basically be because been before being believe
below better between bit both but by can cannot cool could couldn currently did didn do does doesn doing don done down
during each either else enough etc even ever every everything few fine first for from further get gets getting give go
goes going gone good got great guess had has hasn have haven having he hello her here hey hi him his hmm honest how
however i idea if im in instead into is isn it its itself just keep kind know last let lets like likely little ll look
looked looking looks lot lots made make makes making many may maybe me mean means might more most much must my need
needed needs never next nice no nor not nothing now of off oh ok okay on once one ones only or other others otherwise
our out over own perfect perhaps please pls pretty probably put quite rather re really redacted right said same say says see
seem seems seen sense she should shouldn since so some somehow something sorry sounds still stuff such sure take tell
than thank thanks that thats the their them then there these they thing things think this those though thought through
to together too try trying two ugh under until up us use used uses using ve very via wait want wanted was wasn way we
well were what whatever whats when where whether which while who why will with within without won wondering would
wouldn yeah yep yes yet you your`

/** The errands and the vocabulary of any project. They add to a match, but cannot make one. */
const EVERYDAY_WORDS = `able add address again agree ahead allow amend answer apply approach ask bad best big
branch bug bugbot build call case cause change check clean clear code coderabbit come comment commit complete confirm consider continue
copilot correct create current delete detail different discuss draft easy end ensure error example exist expect explain fail
feature feedback feel file find finish fix follow found full function git github handle happen hard help ignore implement
improve include info information investigate issue item latest leave line lint list local long main manual master
merge message method minor miss modify move name new nitpick note number old open opinion option part pass place plan point
possible pr previous problem proceed project proper pull push question quick read ready real reason rebase recent relate
remove repo repository request resolve respond rest result return review run second set show simple small specific
start step stop suggest suggestion summarize summary support task test time today todo try understand update user valid
value verify version work worth write wrong`

export const FILLERS: ReadonlySet<string> = new Set(FILLER_WORDS.split(/\s/))
export const EVERYDAY: ReadonlySet<string> = new Set(EVERYDAY_WORDS.split(/\s/))

export function isCommonWord(typed: string): boolean {
  const word = typed.toLowerCase()
  return FILLERS.has(word) || EVERYDAY.has(word) || EVERYDAY.has(word.replace(/(s|ed)$/, ''))
}

/** False for a prompt such as "yes, commit and push". It spares a hook the tokenizer and the stemmer. */
export const mayHaveSubject = (prompt: string): boolean =>
  prompt.split(/[\s,!?]+|\.+(?!\w)/).some((word) => word.length > 1 && !isCommonWord(word))
