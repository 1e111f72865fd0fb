import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { againIfStalled } from '../src/stalls';

const ours = (code, message) => Object.assign(new Error(message), { name: 'XRedisError', code });

test.for([
  ['a lost lock', 2, () => Promise.reject(ours('LOCK_LOST', ''))],
  ['a deadline', 2, () => Promise.reject(ours('UNAVAILABLE', 'no answer came within 5 ms'))],
  ['a refusal', 1, () => Promise.reject(ours('UNAVAILABLE', 'it answered "OOM"'))],
  ['an assertion', 1, async () => expect(ours('LOCK_LOST', 'within 5 ms')).toBeUndefined()],
])(
  'a test that fails in a stall with %s runs %i times',
  async ([, runs, fail], { onTestFinished }) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    onTestFinished(() => warn.mockRestore());
    const attempt = vi.fn(fail).mockImplementationOnce(async () => {
      // The monitor measures the time between two samples, so it needs a first one.
      await sleep(50);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 450);
      await fail();
    });
    await expect(againIfStalled('it', attempt)).rejects.toThrow();
    expect(attempt).toHaveBeenCalledTimes(runs);
  },
);
