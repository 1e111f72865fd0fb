import { setTimeout as sleep } from 'node:timers/promises';
import { createScripts, type Scripts } from '@x/redis-lua';
import type { Context, Workload } from '../workload';

const KEYS: readonly string[] = ['scripted:a', 'scripted:b', 'scripted:c'];

/** `count` shows each time that it runs. `mark` writes nothing when it is repeated. */
const SCRIPTS = {
  count: { lua: "return redis.call('HINCRBY', KEYS[1], ARGV[1], 1)" },
  mark: { lua: "return redis.call('HSETNX', KEYS[1], ARGV[1], 1)", idempotent: true },
  read: { lua: "return redis.call('HGETALL', KEYS[1])", idempotent: true },
};

type Subject = Pick<Scripts<Record<keyof typeof SCRIPTS, unknown>>, 'run' | 'close'>;

/** Tries again when a script fails or is slow. */
function naive({ send }: Context): Subject {
  return {
    run(name, { keys, args = [] }) {
      const attempt = (): Promise<unknown> =>
        send('EVAL', SCRIPTS[name].lua, 1, ...[...keys, ...args].map(String));
      const slow = sleep(500, undefined, { ref: false }).then(() => Promise.reject());
      return Promise.race([attempt(), slow]).catch(attempt);
    },
    close: async () => undefined,
  };
}

export const lua: Workload = {
  operations: ['lua.count', 'lua.mark'],
  permanentKeys: /^scripted:/,

  async start(context) {
    const { record, below, client, durable, options, isNaive } = context;
    const subject = isNaive ? naive(context) : createScripts(client, SCRIPTS, durable);
    const loopOf = (name: 'count' | 'mark') => (): Promise<unknown> => {
      const key = KEYS[below(KEYS.length)] as string;
      return record.call(`lua.${name}`, key, (id) =>
        subject.run(name, { keys: [key], args: [id] }),
      );
    };
    return {
      loops: [loopOf('count'), loopOf('mark')],
      async recordFinalState() {
        await using reader = createScripts(client, SCRIPTS, {
          ...options,
          commandTimeoutMs: 20_000,
        });
        const hashes = await Promise.all(KEYS.map((key) => reader.run('read', { keys: [key] })));
        record.note('lua.stored', hashes.flat());
      },
      close: () => subject.close(),
    };
  },

  *check(history) {
    const stored = history.ok<string[]>('lua.stored')[0]?.input ?? [];
    const runs = new Map<unknown, number>();
    for (let n = 0; n < stored.length; n += 2) runs.set(stored[n], Number(stored[n + 1]));
    for (const { id, op, outcome } of history.calls) {
      if (op !== 'lua.count' && op !== 'lua.mark') continue;
      const count = runs.get(id) ?? 0;
      if (count > 1) yield `a script that ran twice: ${id}`;
      if (outcome === 'ok' && count === 0) yield `an acknowledged script lost: ${id}`;
      if (outcome === 'UNAVAILABLE' && count > 0) yield `a refused script that ran: ${id}`;
    }
  },
};
