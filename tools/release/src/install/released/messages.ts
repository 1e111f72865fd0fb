import assert from 'node:assert/strict';
import { until } from '@x/testkit';
import type { Handled } from './process';
import { type Process, range } from './scenario';

async function handledBy(name: string, ...processes: Process[]): Promise<Handled[]> {
  return (await Promise.all(processes.map((each) => each.call('handled', name)))).flat();
}

/** Waits for `count` different entries. Delivery is at least once, so repeats are dropped. */
function distinct(count: number, name: string, ...processes: Process[]): Promise<Handled[]> {
  return until(async () => {
    const all = await handledBy(name, ...processes);
    const entries = [...new Map(all.map((entry) => [String(entry), entry])).values()];
    return entries.length >= count && entries;
  });
}

const valuesOf = (entries: Handled[], key: string): number[] =>
  entries.filter(([each]) => each === key).map(([, value]) => value);

/** Has the two processes `write` in turn until both have handled something, and none is missed. */
async function share(
  name: string,
  both: [Process, Process],
  write: (by: Process, n: number) => unknown,
): Promise<void> {
  let count = 0;
  await until(async () => {
    await write(both[count % 2] as Process, count);
    count++;
    const shares = await Promise.all(both.map((each) => handledBy(name, each)));
    return shares.every((entries) => entries.some(([key]) => key?.startsWith(name)));
  });
  await until(async () => {
    const keys = new Set((await handledBy(name, ...both)).map(([key]) => key));
    return range(count).every((n) => keys.has(`${name}-${n}`));
  });
}

export async function checkBus(a: Process, b: Process): Promise<void> {
  const publish = (by: Process, n: number, options: object): Promise<unknown> =>
    by.call('invoke', 'topic', 'publish', n, options);

  const once = { key: 'Zoë', requestId: 'once' };
  const { id } = (await publish(a, 0, once)) as { id: string };
  assert.deepEqual(await publish(b, 0, once), { id, duplicate: true });

  await a.call('consume', 'failing', { fails: true });
  await until(async () => ((await b.call('deadLetters', 'failing')) as unknown[]).length === 1);
  await a.call('unsubscribe', 'failing');
  assert.equal(await b.call('replay', 'failing', id), true);
  await b.call('consume', 'failing', {});
  assert.deepEqual(await distinct(1, 'failing', b), [['Zoë', 0]]);

  for (const n of range(9, 1)) await publish(n % 2 ? a : b, n, { key: 'Zoë' });
  await b.call('consume', 'alone', { ordered: true });
  assert.deepEqual(valuesOf(await distinct(10, 'alone', b), 'Zoë'), range(10));

  for (const [group, ordered] of [
    ['mixed', false],
    ['ordered', true],
  ] as const) {
    for (const each of [a, b]) await each.call('consume', group, { ordered });
    await share(group, [a, b], (by, n) => publish(by, n, { key: `${group}-${n}` }));
  }
}

export async function checkEventStore(a: Process, b: Process): Promise<void> {
  const events = [{ type: 'Placed', data: { by: 'Zoë' }, metadata: { source: 'web' } }];
  const append = (by: Process, id: string, expectedVersion: number, requestId?: string) =>
    by.call('invoke', 'store', 'append', id, events, { expectedVersion, requestId }) as Promise<{
      version: number;
      duplicate: boolean;
    }>;

  await append(a, 'order', 0, 'once');
  assert.equal((await append(b, 'order', 0, 'once')).duplicate, true);
  await assert.rejects(append(b, 'order', 0), { code: 'AGGREGATE_EXISTS' });
  assert.equal((await append(b, 'order', 1)).version, 2);
  const read = (await b.call('invoke', 'store', 'read', 'order')) as typeof events;
  assert.deepEqual(
    read.map(({ type, data, metadata }) => ({ type, data, metadata })),
    [...events, ...events],
  );
  assert.deepEqual(await a.call('invoke', 'store', 'read', 'order'), read);

  await a.call('project', 'moved');
  assert.deepEqual(valuesOf(await distinct(2, 'moved', a), 'order'), [1, 2]);
  await a.call('unsubscribe', 'moved');
  await append(a, 'order', 2);
  await b.call('project', 'moved');
  assert.deepEqual(await distinct(1, 'moved', b), [['order', 3]], 'The checkpoint was not kept');
  assert.equal(await a.call('invoke', 'store', 'erase', 'order'), true);
  assert.deepEqual(valuesOf(await distinct(2, 'moved', b), 'order'), [3, 0]);
  await assert.rejects(append(b, 'order', 3), { code: 'AGGREGATE_ERASED' });

  for (const each of [a, b]) await each.call('project', 'mixed');
  await share('mixed', [a, b], (by, n) => append(by, `mixed-${n}`, 0));
}
