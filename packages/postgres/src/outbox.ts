import { randomUUID } from 'node:crypto';
import {
  checkKnownOptions,
  checkName,
  invalidArgument,
  jsonCodec,
  type OptionNames,
  Payloads,
  partitionOf,
} from '@x/redis-core';
import type { ClientBase, Pool } from 'pg';
import { createTables, Database } from './database';
import { startRelay } from './relay';
import { OUTBOX } from './tables';
import type { AddOptions, Outbox, OutboxOptions } from './types';

const OPTIONS: OptionNames<OutboxOptions> = { codec: true, maxValueBytes: true, onError: true };
const ADD_OPTIONS: OptionNames<AddOptions> = { key: true };

/** Publishes a message if and only if a transaction of yours commits. It does no I/O until used. */
export function createOutbox(pool: Pool, options: OutboxOptions = {}): Outbox {
  const db = new Database(pool, OUTBOX);
  const { onError } = checkKnownOptions('createOutbox', options, OPTIONS);
  const payloads = new Payloads<unknown>(options, jsonCodec);
  let hasTable = false;
  /** These may see a table that their own transaction has made, and may yet roll back. */
  const creators = new WeakSet<ClientBase>();

  return {
    async add(tx, topic, payload, each = {}) {
      if (typeof tx?.query !== 'function' || 'totalCount' in tx) {
        throw invalidArgument('tx', 'the client that has your transaction, not a pool', typeof tx);
      }
      const name = checkName('topic', topic);
      checkKnownOptions('add', each, ADD_OPTIONS);
      const key = each.key === undefined ? undefined : checkName('key', each.key);
      const text = payloads.encode('payload', payload) as string;
      // Asked through `tx`, since the pool may have no other connection to give.
      if (!hasTable) {
        if (await createTables(tx, OUTBOX)) creators.add(tx);
        hasTable = !creators.has(tx);
      }
      const requestId = randomUUID();
      // The messages of one lane are published one after another.
      const lane = partitionOf(key === undefined ? requestId : `${name} ${key}`, 2 ** 31);
      const added = tx.query(
        'INSERT INTO x_redis_outbox (request_id, lane, topic, key, payload) VALUES ($1, $2, $3, $4, $5)',
        [requestId, lane, Buffer.from(name), key && Buffer.from(key), Buffer.from(text)],
      );
      await added.catch((error: unknown) => {
        // A restore can take the table away.
        hasTable = false;
        throw error;
      });
    },
    relay: (bus, each) => startRelay({ db, payloads, onError }, bus, each),
  };
}
