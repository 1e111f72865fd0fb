import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { parseOrText } from '../src/system/exact-json';
import { Show } from '../src/system/shown';

const SECRET = 'hunter2hunter2';
const PLACE = { kind: 'topic', name: 'orders' };
const showWith = (redact) => new Show(redact, (error) => expect.fail(error));
const value = {
  headers: { Authorization: `Digest ${SECRET}`, cookie: `a=b; sid=${SECRET}`, 'x-api-key': SECRET },
  'set-cookie': ['a'.repeat(80), `sid=${SECRET}`],
  rawHeaders: ['Authorization', `Bearer ${SECRET}`],
  password: `it's ${SECRET}`,
  accessToken: SECRET,
  accessTokens: [SECRET],
  refresh_tokens: [SECRET],
  apiKey: SECRET,
  body: JSON.stringify({ refresh_token: SECRET }),
  url: `https://shop.example/?access_token=${SECRET}`,
  maxTokens: 42,
};

test.for([
  ['payload', value],
  ['headers', value],
  ['error', inspect(value)],
  ['error', JSON.stringify(value, null, 1)],
])('secrets are hidden in a value shown as %s', ([field, given]) => {
  const shown = showWith().value(given, PLACE, field);
  expect(shown).not.toContain('hunter2');
  expect(shown).toContain('42');
});

test('a list hides its fields at any depth, and their values as errors quote them', async () => {
  const show = showWith(['email', 'Card', 'pin']);
  const source = parseOrText(
    '{"to":[{"EMAIL":"Zoë+1@X.org"}],"card":{"number":4242424242424242421},"pin":7,"n":17}',
  );
  expect(JSON.parse(show.value(source, PLACE, 'payload'))).toEqual({
    to: [{ EMAIL: '***' }],
    card: '***',
    pin: '***',
    n: 17,
  });
  const error = 'zoë+1@x.org /Zo%C3%AB%2B1%40X.org: 4242424242424242421 has pin 7, at line 17';
  expect((await show.errors(PLACE, () => source))(error)).toBe(
    '*** /***: *** has pin ***, at line 17',
  );
  for (const gone of [() => undefined, () => Promise.reject(new Error('erased'))])
    expect((await show.errors(PLACE, gone))(error)).toMatch(/^\(hidden/);
  expect(() => showWith('email')).toThrow(/list of field names/);
});

test('a value is hidden where the error was stored cut, halfway through it', async () => {
  const source = [
    { note: `Ring at Bob's, ${'and so on '.repeat(200)}` },
    { note: "Ring at Bob's door" },
  ];
  const show = await showWith(['note']).errors(PLACE, () => source);
  const cut = `Not ${source[1].note}, nor ${source[0].note}`.slice(0, 1000);
  expect(show(`${cut}\nCaused by: Ring failed`)).toBe('Not ***, nor ***\nCaused by: Ring failed');
});

test.for([
  '{"orderId":1234567890123456789}',
  '[-9007199254740993,0.12345678901234567891,1e999,0.30000000000000004,12]',
  '{"1234567890123456789":"a \\" 1234567890123456789"}',
  '1234567890123456789',
])('%s is shown as it is stored', (text) => {
  const shown = showWith().value(parseOrText(text), PLACE, 'payload');
  expect(shown.replace(/\n */g, '').replaceAll('": ', '":')).toBe(text);
});
