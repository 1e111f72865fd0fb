import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { HOUR, limiterBehindProxy } from './support';

// Format 1. Add a fixture for a new format, and never change this one.
const KEY = 'rate-limit:a%3Ab:Zoë:%7B7%7D';
const FORMAT_1 = [
  '01',
  // An hour, with 9 used: 4 that expired in 2001, 3 that expire in 2096, and 2 a minute later.
  '0000000040774b41000000000000224003',
  '00003426f56b0c430000000000001040',
  '00003426f56b2c430000000000000840',
  '000e5b2df56b2c430000000000000040',
  // A day, with 6 used, that expire in 2096.
  '0000000070999441000000000000184001',
  '00003426f56b2c430000000000001840',
].join('');

const SET_HEX = `local bytes = ARGV[1]:gsub('..', function(hex) return string.char(tonumber(hex, 16)) end)
return redis.call('SET', KEYS[1], bytes)`;

async function limiterOnFixture(scene) {
  await scene.send(['EVAL', SET_HEX, 1, scene.prefix + KEY, FORMAT_1], scene.prefix + KEY);
  return limiterBehindProxy(scene, { name: 'a:b', limit: 7, windowMs: HOUR });
}

testOn('cluster', 'counts in format 1 keep their meaning', async (scene) => {
  const { limiter } = await limiterOnFixture(scene);
  expect(await limiter.take('Zoë:{7}')).toMatchObject({ allowed: true, remaining: 1 });
  expect(await limiter.peek('Zoë:{7}', { windowMs: 24 * HOUR })).toMatchObject({ remaining: 1 });
});

testOn('single', 'a remembered refusal gives a higher cost its own retry time', async (scene) => {
  const { limiter, proxy } = await limiterOnFixture(scene);
  // Buckets that last until 2096 mean a clock that was set back, so they move to within the window.
  const retryAfter = async (cost) => (await limiter.take('Zoë:{7}', { cost })).retryAfterMs;
  expect(Math.abs((await retryAfter(3)) - HOUR + 60_000)).toBeLessThan(10_000);
  proxy.commands.length = 0;
  expect(Math.abs((await retryAfter(6)) - HOUR)).toBeLessThan(10_000);
  expect(proxy.count('rate-limit')).toBe(0);
});

testOn('cluster', 'what c81cbc2 stored opens whole', async (scene) => {
  await loadFixture(scene, import.meta.url, 'c81cbc2');
  const { limiter } = await limiterBehindProxy(scene, {
    name: 'Zoë {1}:a',
    limit: 7,
    windowMs: 50 * 365 * 24 * HOUR,
  });
  expect(await limiter.take('Zoë:{7}')).toMatchObject({ allowed: true, remaining: 1 });
  expect(scene.errors).toEqual([]);
});
