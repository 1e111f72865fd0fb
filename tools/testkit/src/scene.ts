import { randomBytes } from 'node:crypto';
import type { Address, Topology } from './address';
import {
  type Client,
  type ConnectOptions,
  connect,
  disconnect,
  type NodeRedisClient,
  sendCommand,
  sendToPrimaries,
} from './connect';
import { FaultProxy } from './proxy';
import { Worker } from './worker';
import type { WorkerApi } from './worker-side';

interface Closable {
  close(options: { drainMs: number }): unknown;
}

/** What one test works with. Everything that it hands out is closed when the test ends. */
export class Scene {
  readonly address: Address;
  readonly topology: Topology;
  /** Unique, so tests can share servers. */
  readonly prefix: string = `t${randomBytes(5).toString('hex')}:`;
  /** What reached `options.onError`. */
  readonly errors: Error[] = [];
  /** To spread into a factory's options. */
  readonly options: { prefix: string; onError(error: Error): void } = {
    prefix: this.prefix,
    onError: (error) => void this.errors.push(error),
  };
  readonly #cleanups: (() => unknown)[] = [];
  #observer: Promise<NodeRedisClient> | undefined;

  constructor(address: Address) {
    this.address = address;
    this.topology = address.topology;
  }

  /** A new client, connected directly. */
  connect(options?: ConnectOptions): Promise<Client> {
    return this.#connect(this.address, options);
  }

  /** A new client, behind a proxy of its own. So are the connections that we open from it. */
  async connectThroughProxy(
    options?: ConnectOptions,
  ): Promise<{ client: Client; proxy: FaultProxy }> {
    const proxy = this.use(await FaultProxy.start(this.address));
    return { client: await this.#connect(proxy.address, options), proxy };
  }

  /** Sends a bare RESP2 command, routed by `key`, which defaults to its first argument. */
  async send<Reply = string>(command: (string | number)[], key = command[1]): Promise<Reply> {
    return sendCommand(await this.#observe(), String(key), command.map(String));
  }

  async sendToPrimaries<Reply = string>(command: (string | number)[]): Promise<Reply[]> {
    return sendToPrimaries(await this.#observe(), command.map(String));
  }

  /** Every key that has this scene's prefix in it, sorted. */
  async keys(): Promise<string[]> {
    return (await this.sendToPrimaries<string[]>(['KEYS', `*${this.prefix}*`])).flat().sort();
  }

  async worker<Api extends WorkerApi>(entry: URL, nodeFlags?: string[]): Promise<Worker<Api>> {
    const worker = await Worker.start<Api>(entry, nodeFlags);
    this.defer(() => worker.kill());
    return worker;
  }

  /** Closes `thing` when the test ends, with no draining. */
  use<Thing extends Closable>(thing: Thing): Thing {
    this.defer(() => thing.close({ drainMs: 0 }));
    return thing;
  }

  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0).reverse()) await cleanup();
  }

  #observe(): Promise<NodeRedisClient> {
    this.#observer ??= this.connect({ version: 6, RESP: 2 }) as Promise<NodeRedisClient>;
    return this.#observer;
  }

  async #connect(address: Address, options: ConnectOptions | undefined): Promise<Client> {
    const client = await connect(address, options);
    // A sentinel client that is looking for its primary finishes that before it closes.
    this.defer(() => void disconnect(client).catch(() => undefined));
    return client;
  }
}
