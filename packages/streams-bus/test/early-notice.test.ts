import { expect, test, vi } from 'vitest';
import { ReplyCollector } from '../src/requests/reply-collector';
import { ReplyWaiters } from '../src/requests/reply-waiters';

// The window is a few milliseconds of a failover, so the fault suite meets it only now and then.
test('a reply that was announced before its request was confirmed is read again', ({
  onTestFinished,
}) => {
  const askSoon = vi.spyOn(ReplyCollector.prototype, 'askSoon').mockImplementation(() => undefined);
  onTestFinished(() => askSoon.mockRestore());
  // The promoted primary has no replica, so a notice from it would be trusted.
  const redis = { namespace: 'xr:', subscribe: () => ({ close() {} }), mayWait: () => false };
  const waiters = new ReplyWaiters(redis);
  const [waiter, answer] = [waiters.add(vi.fn()), vi.fn()];
  waiter.notify('0-1 result "from the old primary"');
  const partition = { stream: 'orders', store: { redis } };
  waiters.watch(waiter, {
    request: { partition, group: 'g', message: { id: '0-1' } },
    id: '0-1',
    answer,
  });
  waiters.end(waiter);
  expect([answer.mock.calls.length, askSoon.mock.calls.length]).toEqual([0, 1]);
});
