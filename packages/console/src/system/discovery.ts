import { decodeLastPart, type Redis, scanKeys, XRedisError } from '@x/redis-core';
import { byName, readEach } from './collections';
import { SharedReads } from './shared-reads';
import type { Found } from './views';

const FRESH_MS = 10_000;

/** Finds what is under the prefix, by the keys that docs/formats.md lists. */
export class Discovery {
  readonly #redis: Redis;
  /** `<keyPrefix><prefix>`. */
  readonly #root: string;
  readonly #scans = new SharedReads(FRESH_MS);

  constructor(redis: Redis) {
    this.#redis = redis;
    this.#root = redis.namespace.slice(0, -'console:'.length);
  }

  topics(): Promise<Found[]> {
    return this.#scans.get('topics', async () => {
      const keys = new Map<string, string>();
      const form = /^streams-bus:\{([^{}]+):\d+\}:meta$/;
      for await (const [key, name] of this.#matches('*streams-bus:{*}:meta', 'hash', form))
        keys.set(decodeLastPart(name), key);
      return this.#withPartitions(keys, (key) => ['HGET', key, 'partitions'], /^(\d+)$/);
    });
  }

  stores(): Promise<Found[]> {
    return this.#scans.get('stores', async () => {
      const keys = new Map<string, string>();
      const form = /^eventstore:\{([^{}:]+):0\}:layout$/;
      for await (const [key, name] of this.#matches('*eventstore:{*:0}:layout', 'string', form))
        keys.set(decodeStore(name), key);
      return this.#withPartitions(
        keys,
        (key) => ['GET', key],
        /^format [12], partitions (\d+)(?:,.*)?$/,
      );
    });
  }

  /** The names by store. One scan serves all stores, where each store's own call would make one. */
  subscriptions(): Promise<Map<string, Set<string>>> {
    return this.#scans.get('subscriptions', async () => {
      const byStore = new Map<string, Set<string>>();
      const form = /^eventstore:\{([^{}:]+):0\}:checkpoint:(.+)$/s;
      const matches = this.#matches('*eventstore:{*:0}:checkpoint:*', 'hash', form);
      for await (const [, encoded, name] of matches) {
        const store = decodeStore(encoded);
        byStore.set(store, (byStore.get(store) ?? new Set<string>()).add(decodeLastPart(name)));
      }
      return byStore;
    });
  }

  async find(kind: 'topic' | 'store', name: string): Promise<Found> {
    const all = await (kind === 'topic' ? this.topics() : this.stores());
    const found = all.find((each) => each.name === name);
    if (found) return found;
    throw new XRedisError('NOT_FOUND', `There is no ${kind} "${name}" under "${this.#root}".`);
  }

  /** Each key under the prefix that has the form, with the form's groups. */
  async *#matches(
    glob: string,
    type: 'hash' | 'string',
    form: RegExp,
  ): AsyncGenerator<[key: string, first: string, second: string]> {
    for await (const keys of scanKeys(this.#redis, glob, type)) {
      for (const key of keys.filter((each) => each.startsWith(this.#root))) {
        const [, first, second = ''] = form.exec(key.slice(this.#root.length)) ?? [];
        if (first) yield [key, first, second];
      }
    }
  }

  async #withPartitions(
    keys: Map<string, string>,
    commandOf: (key: string) => string[],
    form: RegExp,
  ): Promise<Found[]> {
    const read = async ([name, key]: [string, string]): Promise<Found> => {
      const { reply } = await this.#redis.send<string | null>(key, commandOf(key));
      return { name, partitions: Number(form.exec(reply ?? '')?.[1]) || undefined };
    };
    const found = await readEach([...keys], read, ([name]) => ({ name, partitions: undefined }));
    return found.sort(byName);
  }
}

function decodeStore(encoded: string): string {
  return decodeLastPart(encoded.replaceAll('%3A', ':'));
}

export function partitionsOf({ name, partitions }: Found): number {
  if (partitions) return partitions;
  const message = `"${name}" is stored in a format that this console does not know. Upgrade the console.`;
  throw new XRedisError('FORMAT_MISMATCH', message);
}
