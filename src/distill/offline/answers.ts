/** A bare "yes" or "do 2" means what it answered. */
import { RECOMMENDS } from './cues/claims.ts'
import { CHORE, OFFER } from './cues/requests.ts'
import type { Passage } from './passages.ts'
import { isQuestion, joined, withoutFiller } from './sentences.ts'
import { type Origin, type Statement, statement } from './statement.ts'
import { isForeign, termsOf } from './terms.ts'
import { USER } from './weights.ts'

const YES =
  /^(?:(?:yes|yeah|yep|yup|y|sure|ok(?:ay)?|please|do it|do that|go ahead|go for it|let'?s (?:go|do (?:it|that|this))|(?:sounds|looks|all) (?:good|great|right)|lgtm|agreed|exactly|(?:it'?s )?perfect|do|sí|si|sim|vale|oui|ja|да|好的?|是的?|可以|はい|お願いします|네)(?:[\s,.!，。、！]+|$))+/i
const NO = /^(?:no|nope|nah|non|nein|não|нет|不要?|いいえ)(?:[\s,]+(?:thanks|thank you|don'?t))?[.!。]?$/i
const MARKER = '(?:[1-9]|[A-E]|(?<=(?:option|with|do) )[a-e](?=[.,!]|$))'
const PICK = new RegExp(
  `^(?:(?:[Ll]et'?s|[Pp]lease|I(?:'d| would)? (?:think|like|prefer|pick|choose|want)|[Gg]o(?: with| for)?|[Dd]o|[Uu]se|[Tt]ry|[Ii]mplement|[Ff]ix|[Jj]ust|[Ww]e'll|take) )*(?:(?:[Oo]ptions?|[Aa]pproach|[Nn]umber|[Oo]pción|方案|选) ?|#)?(${MARKER}(?:(?:, ?| and | ?[&+] ?)${MARKER}\\b)*)(?:[.)]? (?:is fine|is good|please|sounds good|it is)\\b)?(?:[.,:;!)。]+(?:\\s+|$)| [-–—] |$|\\s(?=but|because|since|and|for))`,
)
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth']
const ORDINAL =
  /^(?:let'?s )?(?:(?:do|use|take|go with|go for|try) )?the (first|second|third|fourth|fifth)(?: one| option| approach)?(?:[.,!]\s*| please|$)/i
const MENTION = /\b[Oo]ption ([1-9A-E])\b/
const SHORT_NAME = 50
const RECOMMENDED = / ?\(recommended\)/i

/** The alternative with this number or letter: its name, and its first words if the name says little. */
function described(marker: string, offered: readonly Passage[]): { text: string; alternative: boolean } | undefined {
  const own = (passage: Passage) => passage.marker === marker.toUpperCase()
  const option = offered.findLast((passage) => own(passage) && passage.alternative) ?? offered.findLast(own)
  if (!option) return undefined
  const detail = option.kind === 'heading' ? offered[offered.indexOf(option) + 1] : undefined
  const sentences = [...option.sentences, ...(detail && !detail.marker ? detail.sentences : [])]
  const [name = '', more] = sentences
  const text = more && name.length < SHORT_NAME ? joined(name, more) : name.replace(/(?<=.{40}); .*/, '')
  return { text: text.replace(RECOMMENDED, ''), alternative: option.alternative }
}

const sentencesIn = (offered: readonly Passage[]) => offered.flatMap(({ sentences }) => sentences.map(withoutFiller))

/** The reason that the agent gave for this alternative, if it recommended it. */
function reasonFor(marker: string, offered: readonly Passage[]): string {
  const names = new RegExp(`\\b${marker}\\b`)
  const advice = sentencesIn(offered).findLast((sentence) => RECOMMENDS.test(sentence) && names.test(sentence))
  const reason = advice && /(?:\b(?:because|since):?| [-–—]) (.{10,140}?)(?:[;.] |\.?$)/.exec(advice)?.[1]
  return reason ? `. Reason: ${reason}` : ''
}

function picked(marker: string, offered: readonly Passage[], origin: Origin): Statement[] {
  const option = described(marker, offered)
  if (!option) return []
  const question = sentencesIn(offered).findLast(isQuestion) ?? ''
  if (!option.alternative && !/\b(?:which|prefer)/i.test(question))
    return [statement('Instructions', option.text, USER.request, origin)]
  return [
    statement(
      'Decisions',
      `Chose: ${option.text.replace(/\.$/, '')}${reasonFor(marker, offered)}.`,
      USER.binding,
      origin,
    ),
  ]
}

function accepted(offered: readonly Passage[], answer: string, origin: Origin): Statement[] {
  const sentences = sentencesIn(offered)
  const question = sentences.slice(-3).findLast((sentence) => isQuestion(sentence))
  const advice = sentences.findLast((sentence) => RECOMMENDS.test(sentence) && !isQuestion(sentence))
  const marker = MENTION.exec(`${question} ${advice}`)?.[1]
  if (marker) return picked(marker, offered, origin)
  if (question && isForeign(question)) return [statement('Instructions', `${question} ${answer}`, USER.request, origin)]
  const offer =
    question && OFFER.test(question) && !/,? or /.test(question) ? question.replace(OFFER, '').replace(/\?$/, '.') : ''
  if (termsOf(offer).length > 0 && !CHORE.test(offer) && !/^\w+ (?:it|this|that|them)\b/.test(offer)) {
    const chooses = /^(?:use|switch|move|replace|keep|go with|store)\b|\binstead\b/.test(offer)
    const reason = chooses && advice ? /\b(?:because|since) .*/.exec(advice)?.[0] : undefined
    return [
      statement(
        chooses ? 'Decisions' : 'Instructions',
        reason ? `${offer.slice(0, -1)}, ${reason}` : offer,
        USER.request,
        origin,
      ),
    ]
  }
  if (advice)
    return [
      statement(
        'Decisions',
        `Agreed: ${advice.replace(/^I(?:'d| would)? (?:recommend|suggest|propose|lean towards?|go with) /, '')}`,
        USER.request,
        origin,
      ),
    ]
  const subject =
    offer && !CHORE.test(offer) ? offered.findLast((passage) => !isQuestion(passage.sentences[0] ?? '')) : undefined
  return subject
    ? [
        statement(
          'Instructions',
          joined(
            subject.sentences[0] ?? '',
            offer.replace(/^./, (first) => first.toUpperCase()),
          ),
          0.8,
          origin,
        ),
      ]
    : []
}

function declined(offered: readonly Passage[], origin: Origin): Statement[] {
  const question = sentencesIn(offered).at(-1) ?? ''
  if (!OFFER.test(question)) return []
  return [statement('Instructions', `Do not ${question.replace(OFFER, '').replace(/\?$/, '.')}`, USER.request, origin)]
}

/** What the start of a prompt settles about the reply before it, and the rest of the prompt. */
export function answered(
  prompt: string,
  offered: readonly Passage[],
  origin: Origin,
): { settled: Statement[]; rest: string } {
  if (NO.test(prompt)) return { settled: declined(offered, origin), rest: '' }
  const assent = YES.exec(prompt)?.[0].replace(/\b(?:do|please) $/i, '') ?? ''
  const after = prompt.slice(assent.length)
  const isList = /^1[.)] .*\n+2[.)] /.test(after)
  const pick = isList ? null : (PICK.exec(after) ?? ORDINAL.exec(after))
  const markers = (pick?.[1] ?? '')
    .split(/, ?| and | ?[&+] ?/)
    .map((name) => String(ORDINALS.indexOf(name.toLowerCase()) + 1 || name))
  const settled = pick ? markers.flatMap((marker) => picked(marker, offered, origin)) : []
  const rest = after.slice(pick?.[0].length)
  const [only] = settled
  if (only && /^(?:because|since)\b/.test(rest)) {
    return {
      settled: [
        statement(only.section, `${only.text.slice(0, -1)}, ${rest}`, only.weight, origin),
        ...settled.slice(1),
      ],
      rest: '',
    }
  }
  if (only) return { settled, rest: rest.replace(/^(?:but|and) /, '') }
  if (assent && termsOf(after).length === 0 && !isQuestion(after))
    return { settled: accepted(offered, assent.trim(), origin), rest: '' }
  const named = (mention: string, marker: string) => {
    const name = described(marker, offered)?.text.split(/ [-–—] |[.:] /)[0]
    return name ? `${mention} (${name})` : mention
  }
  return { settled: [], rest: prompt.replace(MENTION, named) }
}
