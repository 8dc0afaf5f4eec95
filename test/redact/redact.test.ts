import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createRedactor, findSecrets, patternFault } from '../../src/redact/redactor.ts'
import { HARMLESS, KEYS, SECRETS } from './cases.ts'

const redact = createRedactor([])
const unmarked = (text) => text.replace(/[«»]/g, '')
const SEEDED = { seed: 7, numRuns: 500 }

describe('built-in rules', () => {
  test.each(KEYS)('removes the key %s', (key) => {
    expect(redact(`try (${key}), then stop`)).toBe('try ([REDACTED]), then stop')
    expect(findSecrets(`a\n\nuse("${key}")\n`, [])).toEqual([{ kind: expect.any(String), line: 3 }])
  })

  test.each(SECRETS)('removes only the secret from %j', (text) => {
    expect(redact(unmarked(text))).toBe(text.replace(/«[^»]*»/g, '[REDACTED]'))
  })

  test('a no-break space hides no secret, from a rule or from a pattern', () => {
    const unbroken = (text) => text.replaceAll(' ', '\u00a0')
    for (const text of SECRETS.map(unmarked)) expect(unbroken(redact(unbroken(text)))).toBe(unbroken(redact(text)))
    expect(createRedactor(['blue bird', 'red\\u00a0fox'])(unbroken('blue bird,red fox'))).toBe('[REDACTED],[REDACTED]')
  })

  test.each(HARMLESS)('leaves %j', (text) => {
    expect(redact(text)).toBe(text)
    expect(findSecrets(text, [])).toEqual([])
  })

  test('a diff is stopped for a real password, and not for a fixture', () => {
    const diff = [
      '+login({ password: "test" })',
      '+url = "postgres://postgres:postgres@localhost"',
      '+DB_PASSWORD=k9!Tr4mpoline',
    ]
    expect(findSecrets(diff.join('\n'), [])).toEqual([{ kind: 'assigned secret', line: 3 }])
  })
})

describe('properties', () => {
  const piece = fc.oneof(
    fc.constantFrom(...KEYS, ...SECRETS.map(unmarked), ...HARMLESS),
    fc.constantFrom(' ', '\n', '=', ':', '"', 'password', ' is ', '[REDACTED]', '@', '://'),
    fc.string({ maxLength: 6 }),
  )
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''))

  test('redacting twice changes nothing more', () => {
    const withPatterns = createRedactor(['ACME-\\d+', 'RED'])
    fc.assert(
      fc.property(text, (input) => withPatterns(withPatterns(input)) === withPatterns(input)),
      SEEDED,
    )
  })

  test('a key survives no surroundings', () => {
    fc.assert(
      fc.property(text, fc.constantFrom(...KEYS), text, (before, key, after) => {
        const count = (within) => within.split(key).length
        return count(redact(`${before} ${key} ${after}`)) < count(`${before} ${key} ${after}`)
      }),
      SEEDED,
    )
  })

  // At this length a quadratic rule takes minutes.
  test.each([
    'a',
    ' ',
    'password',
    'password=',
    'token:"',
    'key is ',
    'password for ',
    '://a:',
    'eyJ-',
    'sk-',
    '--token ',
    'curl ',
    'mysql -',
    'cookie:a=',
    '<private>',
    '<private ',
    '-----BEGIN PRIVATE KEY-----',
    '-----END PRIVATE KEY-----',
    'A1/',
    'Passwort ',
    'пароль',
    'login a:',
    'a,password\n',
    'DB_PASSWORD=a b ',
    'password:\n',
    'echo a ',
    'x9Kq2Lm7Zt4Vb8_token\n- ',
  ])('a quarter megabyte of %j is read to its end', (unit) => {
    const hostile = `${unit.repeat(250_000 / unit.length)}\n${KEYS[0]}`
    expect(redact(hostile)).not.toContain(KEYS[0])
  })
})

describe("the user's patterns", () => {
  test('are applied, and may ignore case', () => {
    expect(createRedactor(['ACME-\\d+', '(?i)project x', 'z*'])('ACME-12 is Project X')).toBe(
      '[REDACTED] is [REDACTED]',
    )
    expect(findSecrets('a\nACME-1', ['ACME-\\d+'])).toEqual([{ kind: 'redact.patterns', line: 2 }])
  })

  test.each([
    ['(', /not a regular expression/],
    ['', /empty/],
    ['(a+)+$', /exponential/],
    ['id-(\\d|\\d\\d)*x', /exponential/],
    ['a'.repeat(1001), /longer/],
    ['ACME-[[:digit:]]+', /POSIX/],
    ['\\AACME', /escape that JavaScript lacks/],
    ['ACME-\\d{2, 8}', /count/],
    ['ACME-\\\\d+', /doubled backslash/],
    ['ACME-d{8}', /lost the backslash/],
  ])('a faulty one is named: %#', (source, fault) => {
    expect(patternFault(source)).toMatch(fault)
  })

  test('a safe repeat inside a repeat is accepted', () => {
    expect(patternFault('(\\w+\\.)+corp\\.example')).toBeUndefined()
  })

  test('one that explodes only on real text is stopped, and lets nothing through', () => {
    expect(() => createRedactor(['(a+)+$'])(`${'a'.repeat(80)}!`)).toThrow(/redact\.patterns ran for over/)
  })
})
