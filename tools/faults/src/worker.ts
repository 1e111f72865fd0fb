import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Address,
  type Client,
  connect,
  disconnect,
  seededRandom,
  sendCommand,
  serve,
  until,
} from '@x/testkit/worker';
import { floodWith } from './flood';
import { Recorder } from './history';
import type { Context, Running } from './workload';
import { type PackageName, WORKLOADS } from './workloads';

export interface Assignment {
  readonly address: Address;
  /** The independent servers of the quorum lock. */
  readonly voterPorts: readonly number[];
  readonly databaseUrl: string | undefined;
  readonly worker: string;
  readonly folder: string;
  readonly clockFile: string;
  readonly seed: number;
  readonly packages: readonly PackageName[];
  readonly isNaive: boolean;
  readonly isDurable: boolean;
}

const COMMAND_TIMEOUT_MS = 600;
/** Leaves the cores some room, so that leases run out from faults and not from load. */
const PAUSE_MS = 40;

let client: Client;
/** Sends the bare commands. */
let bare: Client;
let record: Recorder;
let names: readonly PackageName[];
let running: Running[];
let flood: (count: number) => Promise<string[]>;
let loops: Promise<unknown>;
let isStopping = false;

const api = serve({
  async start({
    address,
    voterPorts,
    databaseUrl,
    worker,
    folder,
    clockFile,
    seed,
    packages,
    isNaive,
    isDurable,
  }: Assignment): Promise<void> {
    record = new Recorder(folder, worker);
    process.on('unhandledRejection', (error) =>
      record.note('all.unhandled', String(Object(error).stack)),
    );
    // The naive subjects are written for node-redis.
    client = await connect(address, isNaive ? { version: 6 } : {});
    bare = client;
    const options = { commandTimeoutMs: COMMAND_TIMEOUT_MS, onError: (): void => undefined };
    const context: Context = {
      ...{ client, options, isNaive, worker, folder, record, databaseUrl },
      durable: isDurable ? options : { ...options, durability: false },
      voters: voterPorts.map((port) => ({ ...address, topology: 'single', ports: [port] })),
      isStopping: () => isStopping,
      serverNow: () => Date.now() + Number(readFileSync(clockFile).readBigInt64LE()) / 1000,
      below: seededRandom(`${seed}:${worker}`),
      send: (...command) => sendCommand(bare, String(command[1]), command.map(String)),
    };
    flood = (count) => floodWith(context, count);
    names = packages;
    running = await Promise.all(packages.map((name) => WORKLOADS[name].start(context)));
    const repeat = async (loop: () => Promise<unknown>): Promise<void> => {
      for (; !isStopping; await sleep(context.below(PAUSE_MS))) await loop();
    };
    loops = Promise.all(running.flatMap((each) => each.loops).map(repeat));
  },

  /** Gives those of `operations` that do not succeed from now on. */
  async stuck(operations: readonly string[]): Promise<string[]> {
    const left = (): string[] => operations.filter((op) => !record.succeeded.has(op));
    record.succeeded.clear();
    await until(() => left().length === 0).catch(() => undefined);
    return left();
  },

  flood: (count: number): Promise<string[]> => flood(count),

  async stop(): Promise<void> {
    isStopping = true;
    await loops;
  },
  /** Waits for all, so that one workload's failure costs no other its final state. */
  async recordFinalState(primaries: Address): Promise<void> {
    // A Cluster client of node-redis 5 goes on sending to a primary that has died.
    bare = await connect(primaries);
    const recordings = running.map(async (each, n) => {
      await each.recordFinalState?.();
      record.note('all.final-state', names[n]);
    });
    await Promise.allSettled(recordings);
    await disconnect(bare);
    await Promise.all(recordings);
  },
  close: async (): Promise<void> => void (await Promise.all(running.map((each) => each.close()))),
  /** An ioredis Cluster connects to nodes as it needs them, replicas included. */
  connectedNodes: (): number | undefined =>
    'nodes' in client
      ? client.nodes().filter(({ status }) => status === 'ready').length
      : undefined,
  disconnect: (): Promise<void> => disconnect(client),
});

export type FaultWorker = typeof api;
