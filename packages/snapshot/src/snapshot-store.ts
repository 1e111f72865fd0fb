import {
  checkInteger,
  checkKnownOptions,
  checkName,
  checkOptions,
  devalueCodec,
  type Id,
  Lifecycle,
  type OptionNames,
  PAYLOAD_OPTIONS,
  Payloads,
  Redis,
  SHARED_OPTIONS,
  type SupportedClient,
} from '@x/redis-core';
import { snapshotKey } from './keys';
import { loadScripts } from './scripts';
import type { SnapshotStore, SnapshotStoreOptions } from './types';

const STORE_OPTIONS: OptionNames<SnapshotStoreOptions> = {
  ...SHARED_OPTIONS,
  ...PAYLOAD_OPTIONS,
  name: true,
  schemaVersion: true,
};

/** Snapshots on the caller's client. Does no I/O until first used. */
export function createSnapshotStore<State = unknown, Input = State>(
  client: SupportedClient,
  options: SnapshotStoreOptions<State, Input>,
): SnapshotStore<State, Input> {
  const redis = new Redis(client, { name: 'snapshot', needsHashTags: false }, options);
  checkKnownOptions('createSnapshotStore', options, STORE_OPTIONS);
  const name = checkName('name', options.name);
  const schema = String(checkInteger('schemaVersion', options.schemaVersion ?? 1));
  const payloads = new Payloads(options, devalueCodec);
  const scripts = loadScripts(redis);
  const lifecycle = new Lifecycle(redis, 'This snapshot store', { onDrained: () => redis.close() });

  function operate<T>(operation: string, id: Id, work: (key: string) => Promise<T>): Promise<T> {
    return lifecycle.call(operation, name, () =>
      work(snapshotKey(redis.namespace, name, checkName('id', id))),
    );
  }

  return {
    save: (id, snapshot) =>
      operate('save', id, async (key) => {
        const version = checkInteger('version', checkOptions('snapshot', snapshot).version);
        const eventId =
          snapshot.eventId === undefined ? '' : checkName('eventId', snapshot.eventId);
        const state = await payloads.encode('state', snapshot.state);
        const { reply } = await scripts.save([key], [schema, String(version), state, eventId]);
        return reply[0] === 'saved';
      }),
    load: (id) =>
      operate('load', id, async (key) => {
        const { reply } = await scripts.load([key], [schema, '1']);
        if (reply[0] === 'absent') return undefined;
        const [, version, savedAt, eventId, state] = reply;
        return {
          version: Number(version),
          state: await payloads.decodeStored(key, state),
          eventId: eventId || undefined,
          savedAt: Number(savedAt),
        };
      }),
    version: (id) =>
      operate('version', id, async (key) => {
        const { reply } = await scripts.load([key], [schema, '0']);
        return reply[0] === 'found' ? Number(reply[1]) : undefined;
      }),
    delete: (id) =>
      operate(
        'delete',
        id,
        async (key) => (await scripts.delete([key], [])).reply[0] === 'deleted',
      ),
    ...lifecycle.closable,
  };
}
