import { createSnapshotStore } from '@x/redis-snapshot';
import { now } from '../history';
import type { Context, Workload } from '../workload';

interface Saved {
  readonly version: number;
  readonly state: string;
}

interface Subject {
  save(id: number, snapshot: Saved): Promise<unknown>;
  load(id: number): Promise<Saved | undefined>;
  close(): Promise<unknown>;
}

/** The last write wins. */
function naive({ send }: Context): Subject {
  return {
    save: (id, snapshot) => send('SET', `naive:snapshot:${id}`, JSON.stringify(snapshot)),
    load: async (id) =>
      JSON.parse((await send('GET', `naive:snapshot:${id}`)) ?? 'null') ?? undefined,
    close: async () => undefined,
  };
}

const stateOf = (version: number): string => `at ${version}`;

export const snapshot: Workload = {
  operations: ['snapshot.save', 'snapshot.load'],
  permanentKeys: /^xr:snapshot:/,

  async start(context) {
    const { client, options, record, below } = context;
    const store: Subject = context.isNaive
      ? naive(context)
      : createSnapshotStore<string>(client, { ...options, name: 'order' });
    async function turn(): Promise<void> {
      // Versions rise with time, but many are late, as those of a slow process would be.
      const [id, version] = [below(2), Math.floor(now()) + 200 - below(200)];
      await record.call('snapshot.save', { id, version }, () =>
        store.save(id, { version, state: stateOf(version) }),
      );
      await record.call('snapshot.load', id, () => store.load(id));
    }
    return { loops: [turn], close: () => store.close() };
  },

  *check(history) {
    const saves = history.kept<{ id: number; version: number }>('snapshot.save');
    for (const { input: id, start, value } of history.ok<number, Saved | undefined>(
      'snapshot.load',
    )) {
      if (value && value.state !== stateOf(value.version))
        yield `a torn snapshot: ${value.state} in ${value.version}`;
      const newer = saves.find(
        ({ input, end }) => input.id === id && end < start && input.version > (value?.version ?? 0),
      );
      if (newer) yield `a snapshot that went back: ${value?.version} after ${newer.input.version}`;
    }
  },
};
