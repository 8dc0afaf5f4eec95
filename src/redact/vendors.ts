import { type Finder, finderOf, type Rule } from './rule.ts'

/** A vendor, how its keys start, and the rest. `~` stands for a letter or a digit. */
const FORMATS: readonly (readonly [kind: string, prefix: string, rest: string])[] = [
  ['Anthropic key', 'sk-ant-', '[\\w-]{8,}'],
  ['OpenAI key', 'sk-(?:proj|svcacct|admin|or-v1|live|test)-', '[\\w-]{16,}'],
  ['OpenAI key', 'sk-', '(?=~{0,40}\\d|~{20})~{16}[\\w-]*'],
  ['AWS key', '(?:AKIA|ASIA|ABIA|ACCA)', '[A-Z\\d]{16,}'],
  ['AWS key', '(?:ABSK|bedrock-api-key-|IQoJb3JpZ2lu|FwoGZXIvYXdz)', '[\\w+/=]{40,}'],
  ['GitHub token', 'gh[pousr]_', '~{20,}'],
  ['GitHub token', 'github_pat_', '\\w{20,}'],
  ['GitLab token', 'gl(?:pat|ptt|dt|rt|cbt|ft|imt|oas|soat|agent)-', '[\\w-]{16,}'],
  ['Google key', 'AIza', '[\\w-]{30,}'],
  ['Google token', '(?:ya29\\.|GOCSPX-|1//0)', '[\\w-]{20}[\\w.-]*'],
  ['Slack token', '(?:xox[abceoprs]|xapp)-', '[\\w-]{10,}'],
  ['Slack webhook', 'hooks\\.slack\\.com/(?:services|workflows|triggers)/', '[\\w/]{20,}'],
  ['Discord webhook', 'discord(?:app)?\\.com/api/webhooks/', '[\\w/-]{30,}'],
  ['Discord token', '[MNO][\\w-]{23,26}\\.[\\w-]{6}\\.', '[\\w-]{27,}'],
  ['Telegram token', '(?:bot)?\\d{8,10}:AA', '[\\w-]{30,}'],
  ['Stripe key', '(?:[sr]k_(?:live|test|prod)|whsec)_', '~{10,}'],
  ['Square token', '(?:sq0(?:atp|csp)-|EAAA)', '[\\w-]{22,}'],
  ['Shopify token', 'shp(?:at|ca|pa|ss)_', '~{24,}'],
  ['npm token', 'npm_', '~{30,}'],
  ['PyPI token', 'pypi-Ag', '[\\w-]{20,}'],
  ['RubyGems key', 'rubygems_', '[a-f\\d]{40,}'],
  ['NuGet key', 'oy2', '[a-z\\d]{43,}'],
  ['Docker token', 'dckr_[op]at_', '[\\w-]{20,}'],
  ['JFrog key', '(?:AKCp|cmVmdGtu)', '~{50,}'],
  ['SendGrid key', 'SG\\.', '[\\w-]{16,40}\\.[\\w-]{16,}'],
  ['Twilio key', 'SK', '[a-f\\d]{32,}'],
  ['Mailgun key', 'key-', '[a-f\\d]{32,}'],
  ['Mailchimp key', '[a-f\\d]{32}-us', '\\d+'],
  ['Brevo key', 'xkeysib-', '[\\w-]{40,}'],
  ['Resend key', 're_', '~{8}_~{20,}'],
  ['Hugging Face token', '(?:hf|api_org)_', '~{30,}'],
  ['model provider key', '(?:gsk_|xai-|pplx-|r8_|fw_|csk-|tvly-|sk_)', '~{24,}'],
  ['model provider key', '(?:nvapi-|pcsk_|lsv2_(?:pt|sk)_|tgp_v1_)', '[\\w-]{30,}'],
  ['DigitalOcean token', 'do[por]_v1_', '~{40,}'],
  ['Azure secret', '[\\w.]{3}\\dQ\\x7e', '[\\w.\\x7e-]{31,}'],
  ['Alibaba key', 'LTAI', '~{12,}'],
  ['Vault token', 'hv[sbr]\\.', '[\\w-]{24,}'],
  ['Terraform token', '~{14}\\.atlasv1\\.', '[\\w=-]{40,}'],
  ['Doppler token', 'dp\\.(?:pt|st|ct|sa)\\.', '[\\w.-]{30,}'],
  ['1Password token', 'ops_eyJ', '[\\w+/=-]{40,}'],
  ['age key', 'AGE-SECRET-KEY-1', '~{40,}'],
  ['Atlassian token', 'AT(?:ATT|CTT|BB)', '[\\w=-]{28,}'],
  ['Linear key', 'lin_(?:api|oauth)_', '~{30,}'],
  ['Notion token', '(?:ntn|secret)_', '~{40,}'],
  ['Figma token', 'figd_', '[\\w-]{30,}'],
  ['Airtable token', 'pat~{14}\\.', '[a-f\\d]{60,}'],
  ['Postman key', 'PMAK-', '[\\w-]{40,}'],
  ['Databricks token', 'dapi', '[a-f\\d]{32,}'],
  ['database token', '(?:sbp_|sb_secret_|pscale_(?:tkn|pw|oauth)_|AVNS_)', '[\\w-]{18,}'],
  ['hosting token', '(?:nfp_|rnd_|vc[pik]_|pul-|bkua_)', '~{24,}'],
  ['hosting token', '(?:fo1_|fm2_|HRKU-|CCIPAT_|tskey-[a-z]{3,8}-)', '[\\w+/=-]{24,}'],
  ['monitoring token', '(?:glsa_|glc_|sntry[su]_|NR(?:AK|II|AA)-|sq[apu]_|phx_|dt0c01\\.)', '[\\w+/=]{24}[\\w+/=.-]*'],
  ['Mapbox token', 'sk\\.eyJ', '[\\w.-]{30,}'],
  ['JWT', 'eyJ', '[\\w-]{8,1000}\\.[\\w-]{2}[\\w.-]*'],
]

/** A key starts a word, or follows an escape such as `\n` or `%3D`. */
const WORD_START = '(?:(?<![A-Za-z\\d])|(?<=\\\\[nrt]|%[\\dA-F]{2}))'
const expand = (source: string) => source.replaceAll('~', '[A-Za-z\\d]')

/** Every key has 14 such characters in a row. Most text does not, which saves compiling the table. */
const LONG_RUN = /[\w+/-]{14}/
/** A key has no spaces, so the prefixes need be sought only in long words. */
const LONG_WORD = /(?<!\S)\S{14,}/g

function compile(): Finder {
  const rules = FORMATS.map(
    ([kind, prefix, rest]): Rule => ({
      kind,
      hint: new RegExp(expand(prefix)),
      pattern: new RegExp(WORD_START + expand(prefix + rest), 'dg'),
      judge: (key) => (/EXAMPLE|x{12}|[-_]your/i.test(key) ? 'doubtful' : 'secret'),
    }),
  )
  const anyPrefix = new RegExp(WORD_START + expand(`(?:${FORMATS.map(([, prefix]) => prefix).join('|')})`))
  const find = finderOf(rules)
  return (text) => (anyPrefix.test(text.match(LONG_WORD)?.join(' ') ?? '') ? find(text) : [])
}

let compiled: Finder | undefined

export const vendorKeys: Finder = (text) => {
  if (!LONG_RUN.test(text)) return []
  compiled ??= compile()
  return compiled(text)
}
