import { seededRandom, testOn } from '@x/testkit/vitest';
import { expect, test, vi } from 'vitest';
import { judge } from '../src/buckets';
import { chargeOf, defaultCharge } from '../src/charge';
import { fallbackFor } from '../src/fallback';
import counts from '../src/lua/counts.lua';
import take from '../src/lua/take.lua';
import { Recent } from '../src/recent';

// Redis's clock cannot be set, so the script gets its time as a last argument.
const SCRIPT = `local nowUs, answered = tonumber(ARGV[3])
local function digits(number) return string.format('%d', number) end
${counts}\n${take}`;
/** So far ahead that no key expires by the server's real clock. */
const START_MS = 4e12;

/** Each gives a function that takes a charge at a time of the test's choice. */
const COUNTERS = {
  Redis: (scene) => async (charge, now) => {
    const args = [1, scene.prefix, '', `take ${charge.text}`, (START_MS + now) * 1000];
    const [, reply] = await scene.send(['EVAL', SCRIPT, ...args], scene.prefix);
    if (typeof reply[0] === 'number') return { allowed: true, remaining: reply[0] };
    const usage = reply.map((pairs) =>
      pairs.flatMap((us, n) => (n % 2 ? [] : { expiresAt: now + us / 1000, cost: pairs[n + 1] })),
    );
    return judge(charge, usage, now, false);
  },
  'the process'() {
    const local = fallbackFor('local');
    return (charge, now) => {
      const clock = vi.spyOn(performance, 'now').mockReturnValue(now);
      const result = local.take('a', charge);
      clock.mockRestore();
      return result;
    };
  },
};

for (const [where, counterOn] of Object.entries(COUNTERS)) {
  testOn(
    'single',
    `${where} keeps to an exact log's limit, with true retry times`,
    async (scene) => {
      const [takeAt, below] = [counterOn(scene), seededRandom(where)];
      const rules = [
        { limit: 12, windowMs: 640 },
        { limit: 40, windowMs: 3200 },
      ];
      const log = [];
      let refusals = 0;
      for (let step = 0, now = 0; step < 600; step++, now += below(below(8) ? 30 : 500)) {
        const charge = chargeOf({ cost: 1 + below(5) }, defaultCharge({ rules }));
        const roomWith = (stretch) =>
          Math.min(
            ...rules.map(({ limit, windowMs }) =>
              log.reduce(
                (room, [at, cost]) => room - (at > now - windowMs * stretch ? cost : 0),
                limit,
              ),
            ),
          );
        let result = await takeAt(charge, now);
        if (!result.allowed) {
          refusals++;
          expect(roomWith(33 / 32)).toBeLessThan(charge.cost);
          // The last millisecond of retryAfterMs is slack for timers.
          now += result.retryAfterMs - 1;
          expect(await takeAt(charge, now - 1)).toMatchObject({ allowed: false });
          result = await takeAt(charge, now);
        }
        log.push([now, charge.cost]);
        expect(result.allowed).toBe(true);
        expect(result.remaining).toBeGreaterThanOrEqual(Math.max(roomWith(33 / 32), 0));
        expect(result.remaining).toBeLessThanOrEqual(roomWith(1));
      }
      expect(refusals).toBeGreaterThan(100);
    },
  );

  testOn('single', `${where} gives a steady caller 95% of the limit`, async (scene) => {
    const takeAt = counterOn(scene);
    const charge = defaultCharge({ limit: 100, windowMs: 6000 });
    let now = 0;
    for (const gapMs of [60, 50, 20]) {
      let allowed = 0;
      for (const end = now + 60_000; now < end; now += gapMs)
        if ((await takeAt(charge, now)).allowed) allowed++;
      expect(allowed).toBeGreaterThanOrEqual(950);
      now += 7000;
    }
  });
}

testOn('single', 'a server clock that is set back frees nothing', async (scene) => {
  const takeAt = COUNTERS.Redis(scene);
  const charge = defaultCharge({ limit: 2, windowMs: 1000 });
  const allowed = [];
  for (const now of [5000, 0, 500, 999, 1000]) allowed.push((await takeAt(charge, now)).allowed);
  expect(allowed).toEqual([true, true, false, false, true]);
});

test('the process keeps the ids that were used last, and a bounded number', () => {
  const recent = new Recent();
  recent.set('busy', 1);
  const ids = Array.from({ length: 30_000 }, (_, n) => String(n));
  for (const id of ids) recent.set(id, recent.get('busy'));
  expect([recent.get('busy'), recent.get('25001'), recent.get('19999')]).toEqual([1, 1, undefined]);
});

testOn('single', 'a clock that is set back costs no more than a window', async (scene) => {
  const takeAt = COUNTERS.Redis(scene);
  const charge = defaultCharge({ limit: 10, windowMs: 1000 });
  for (let n = 0; n < 10; n++) await takeAt(charge, 600_000);
  expect(await takeAt(charge, 0)).toMatchObject({ allowed: false, retryAfterMs: 1001 });
  for (let now = 1001; now < 5000; now += 200)
    expect((await takeAt(charge, now)).allowed).toBe(true);
  for (let now = -600_000; now < -595_000; now += 200)
    expect((await takeAt(charge, now)).allowed).toBe(true);
});
