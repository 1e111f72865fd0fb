import { isDeepStrictEqual } from 'node:util';
import {
  checkInteger,
  checkKnownOptions,
  checkName,
  checkOptions,
  DURABLE_OPTIONS,
  devalueCodec,
  type Id,
  Lifecycle,
  type OptionNames,
  PAYLOAD_OPTIONS,
  Payloads,
  Redis,
  type SupportedClient,
} from '@x/redis-core';
import { snapshotKey } from './keys';
import { loadScripts } from './scripts';
import type { LoadOptions, SnapshotStore, SnapshotStoreOptions } from './types';

const STORE_OPTIONS: OptionNames<SnapshotStoreOptions> = {
  ...DURABLE_OPTIONS,
  ...PAYLOAD_OPTIONS,
  name: true,
  schemaVersion: true,
};
const LOAD_OPTIONS: OptionNames<LoadOptions> = { maxVersion: true };
const ANY_VERSION: number = Number.MAX_SAFE_INTEGER;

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
    keyPrefix: snapshotKey(redis.namespace, name, ''),
    keepsExactly: async (state) =>
      isDeepStrictEqual(await payloads.decode(await payloads.encode('state', state)), state),
    save: (id, snapshot) =>
      operate('save', id, async (key) => {
        const version = checkInteger('version', checkOptions('snapshot', snapshot).version);
        const eventId =
          snapshot.eventId === undefined ? '' : checkName('eventId', snapshot.eventId);
        const state = await payloads.encode('state', snapshot.state);
        const { reply } = await scripts.save([key], [schema, String(version), state, eventId]);
        return reply[0] === 'saved';
      }),
    load: (id, each = {}) =>
      operate('load', id, async (key) => {
        const { maxVersion = ANY_VERSION } = checkKnownOptions('load', each, LOAD_OPTIONS);
        const args = [schema, '1', String(checkInteger('maxVersion', maxVersion))];
        const { reply } = await scripts.load([key], args);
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
        const { reply } = await scripts.load([key], [schema, '0', String(ANY_VERSION)]);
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
