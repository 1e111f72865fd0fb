import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { createShow } from '../src/system/shown';

const SECRET = 'hunter2hunter2';
const show = createShow(undefined, (error) => expect.fail(error), 20_000);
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
  const shown = show(given, { kind: 'topic', name: 'orders', field });
  expect(shown).not.toContain('hunter2');
  expect(shown).toContain('42');
});
