import { randomUUID } from 'node:crypto';
import {
  Batcher,
  type CallOptions,
  clockLua,
  corruptData,
  eachCallLua,
  type Port,
  readScript,
  type Script,
  writeScript,
} from '@x/redis-core';
import { aggregateErased, conflict } from '../errors';
import type { PartitionKeys, StoreKeys } from '../keys';
import appendLua from '../lua/append.lua';
import eraseLua from '../lua/erase.lua';
import inspectLua from '../lua/inspect.lua';
import partitionLua from '../lua/partition.lua';
import type { Layout } from './layout';
import { idOf } from './records';

export interface Append {
  readonly aggregateId: string;
  /** Each is `<id> <payload>`. */
  readonly records: readonly string[];
  readonly expectedVersion: number | 'any';
  /** The id that the event at `expectedVersion` must have. */
  readonly expectedId?: string | undefined;
  readonly requestId: string | undefined;
}

/** The versions of the events that an earlier call with the same request id appended. */
export interface Duplicate {
  readonly duplicate: true;
  readonly from: number;
  readonly version: number;
}

export interface Appended {
  readonly duplicate: false;
  readonly version: number;
  readonly recordedAt: string;
}

type Reply =
  | [status: 'appended', version: number, recordedAt: string]
  | [status: 'duplicate', from: string, version: string]
  | [status: 'conflict' | 'at', version: number]
  | [status: 'erased'];

interface Call {
  readonly keys: PartitionKeys;
  /** The aggregate's id is first. */
  readonly args: readonly [string, ...string[]];
}

/** Few enough that we work on one command's replies while Redis runs the next. */
const CALLS_PER_COMMAND = 32;

const HELPERS = [eachCallLua, clockLua, partitionLua];
const APPEND = writeScript(
  [...HELPERS, appendLua],
  'Repeat the call with the same requestId. Without one, read the aggregate first.',
);
const ERASE = writeScript([...HELPERS, eraseLua], 'It is safe to erase it again.');
const INSPECT = readScript([...HELPERS, inspectLua]);

/** The scripts on one aggregate. The calls of one tick and one partition share a command. */
export class Aggregates {
  readonly #port: Port;
  readonly #keys: StoreKeys;
  readonly #layout: Layout;
  readonly #append: Batcher<Call, Reply>;
  readonly #erase: Batcher<Call, Reply>;
  readonly #version: Batcher<Call, Reply>;
  readonly #request: Batcher<Call, Reply>;

  constructor(port: Port, keys: StoreKeys, layout: Layout) {
    this.#port = port;
    this.#keys = keys;
    this.#layout = layout;
    this.#append = this.#batcher(APPEND, port.durable, ['appended', 'duplicate']);
    this.#erase = this.#batcher(ERASE, port.durable, ['at', 'erased']);
    this.#version = this.#batcher(INSPECT, {}, []);
    this.#request = this.#batcher(INSPECT, port.durable, ['duplicate']);
  }

  async append(append: Append): Promise<Appended | Duplicate> {
    const { aggregateId, records, expectedVersion, expectedId = '', requestId } = append;
    // With no version to look at, a resend finds its events as a repeated request does.
    const unnamed = expectedVersion === 'any' ? `!${idOf(records[0] as string)}` : '';
    const request = requestId === undefined ? unnamed : requestField(requestId);
    await this.#layout.adopt();
    const reply = await this.#append.add({
      keys: this.#keys.of(aggregateId),
      args: [aggregateId, String(expectedVersion), expectedId, request, ...records],
    });
    if (reply[0] === 'appended')
      return { duplicate: false, version: reply[1], recordedAt: reply[2] };
    if (reply[0] === 'duplicate') return duplicateOf(reply);
    if (reply[0] === 'erased') throw aggregateErased(aggregateId);
    throw conflict(aggregateId, Number(expectedVersion), reply[1]);
  }

  async version(aggregateId: string): Promise<number> {
    return Number((await this.#inspect(this.#version, aggregateId, ''))[1]);
  }

  async findRequest(aggregateId: string, requestId: string): Promise<Duplicate | undefined> {
    const reply = await this.#inspect(this.#request, aggregateId, requestField(requestId));
    return reply[0] === 'duplicate' ? duplicateOf(reply) : undefined;
  }

  async erase(aggregateId: string): Promise<boolean> {
    await this.#layout.adopt();
    const keys = this.#keys.of(aggregateId);
    const reply = await this.#erase.add({ keys, args: [aggregateId, randomUUID()] });
    return reply[0] === 'at' && reply[1] > 0;
  }

  async #inspect(
    batcher: Batcher<Call, Reply>,
    aggregateId: string,
    request: string,
  ): Promise<Reply> {
    await this.#layout.check();
    const keys = this.#keys.of(aggregateId);
    const reply = await batcher.add({ keys, args: [aggregateId, request] });
    if (reply[0] === 'erased') throw aggregateErased(aggregateId);
    return reply;
  }

  /** `successes` are the answers that `durability` must confirm. */
  #batcher(script: Script, options: CallOptions, successes: Reply[0][]): Batcher<Call, Reply> {
    const send = async (calls: Call[]): Promise<(Reply | Error)[]> => {
      const { layout, log, ids, erased, partition } = (calls[0] as Call).keys;
      const keys = [layout, log, ids, erased];
      const isDurable = options.via ? '1' : '0';
      const args = [this.#layout.text, isDurable, this.#keys.logChannel, String(partition)];
      for (const call of calls) {
        keys.push(call.keys.events(call.args[0]), call.keys.requests(call.args[0]));
        args.push(String(call.args.length), ...call.args);
      }
      type Replies = string | (Reply | ['CORRUPT_DATA', string])[];
      const { reply, notDurable } = await this.#port.run<Replies>(script, keys, args, options);
      if (typeof reply === 'string') throw this.#layout.mismatch(layout, reply);
      return reply.map((each) => {
        if (each[0] === 'CORRUPT_DATA') return corruptData(each[1]);
        return notDurable && successes.includes(each[0]) ? notDurable : each;
      });
    };
    return new Batcher({
      send,
      maxItems: CALLS_PER_COMMAND,
      groupOf: ({ keys }) => keys,
      argumentsOf: ({ args }) => args.length + 3,
      bytesOf: ({ args }) => args.reduce((bytes, arg) => bytes + arg.length, 0),
    });
  }
}

/** The caller's ids and our own, which start with `!`, cannot collide. */
function requestField(requestId: string): string {
  return `=${requestId}`;
}

function duplicateOf([, from, version]: ['duplicate', string, string]): Duplicate {
  return { duplicate: true, from: Number(from), version: Number(version) };
}
