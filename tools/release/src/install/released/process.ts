import type { Lock } from '@x/redis-lock';
import { serve } from '@x/testkit/worker';
import { createClient } from 'redis';
import { createService, type Service } from './service';

type LockKind = 'locks' | 'reader' | 'writer' | 'semaphore';

/** What a handler was given: the message's key or the event's aggregate, and its number. */
export type Handled = [key: string | undefined, value: number];

let service: Service;
let held: Lock | undefined;
const errors: string[] = [];
const handled = new Map<string, Handled[]>();
const subscriptions = new Map<string, { close(): Promise<void> }>();

function record(name: string, entry: Handled): void {
  handled.set(name, [...(handled.get(name) ?? []), entry]);
}

async function collect(result: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(result))) return result;
  const items: unknown[] = [];
  for await (const item of result as AsyncIterable<unknown>) items.push(item);
  return items;
}

const api = serve({
  async open(root: string, url: string, prefix: string): Promise<void> {
    const onError = (error: Error & { code?: string }): void =>
      void errors.push(error.code ?? error.message);
    service = await createService(root, await createClient({ url }).connect(), { prefix, onError });
  },
  errors: (): string[] => errors,

  /** Any call that takes and gives plain data. The calls below have callbacks, or hold something. */
  invoke(object: keyof Service, method: string, ...args: unknown[]): Promise<unknown> {
    return collect(Reflect.apply(Reflect.get(service[object], method), service[object], args));
  },

  /** Gives the token, or nothing if `tryAcquire` found it held. */
  async lock(kind: LockKind, how: 'acquire' | 'tryAcquire'): Promise<number | undefined> {
    held = await (kind === 'locks' ? service.locks[how]('shared') : service[kind][how]());
    return held?.token;
  },
  release: (): Promise<boolean> | undefined => held?.release(),
  increment: (): Promise<number> =>
    service.locks.withLock('shared', async (lock) => {
      const count = Number((await service.fenced.get(lock)) ?? 0) + 1;
      await service.fenced.set(lock, String(count));
      return count;
    }),

  getOrLoad: (id: string, value: unknown, tags: string[] = []): Promise<unknown> =>
    service.cache.getOrLoad(id, () => value, { tags }),
  rebuildBloom: (ids: string[]): Promise<void> => service.cache.bloom.rebuild(ids),

  async consume(group: string, options: { ordered?: boolean; fails?: boolean }): Promise<void> {
    const subscription = await service.topic.subscribe(
      group,
      ({ key, payload }) => {
        if (options.fails) throw new Error('Refused');
        record(group, [key, payload]);
      },
      { ordered: options.ordered, maxAttempts: 1 },
    );
    subscriptions.set(group, subscription);
  },
  deadLetters: (group: string): Promise<unknown> =>
    collect(service.topic.deadLetters(group).list()),
  replay: (group: string, id: string): Promise<boolean> =>
    service.topic.deadLetters(group).replay(id),

  /** An erasure is recorded as version 0. */
  async project(name: string): Promise<void> {
    const subscription = await service.store.subscribe(
      name,
      ({ aggregateId, version }) => record(name, [aggregateId, version]),
      { onErase: ({ aggregateId }) => record(name, [aggregateId, 0]) },
    );
    subscriptions.set(name, subscription);
  },
  execute: (id: string): Promise<{ version: number }> =>
    service.repository.execute(id, () => [{ type: 'Counted' }]),

  handled: (name: string): Handled[] => handled.get(name) ?? [],
  unsubscribe: (name: string): Promise<void> | undefined => subscriptions.get(name)?.close(),
});

export type ProcessApi = typeof api;
