import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from 'redis';
import { findServer } from './find-server';
import { Guarded } from './guard';

export interface ServerOptions {
  /** Lines of redis.conf, such as `appendonly yes`. */
  readonly config?: readonly string[];
  /** Environment variables, such as `LC_ALL`. */
  readonly env?: Readonly<Record<string, string>>;
  readonly sentinel?: boolean;
  /** A command that runs the server, such as `valgrind` and its flags. It gets the server's folder. */
  readonly launcherIn?: (dir: string) => readonly string[];
}

const READY = /Ready to accept connections|ready to accept connections|\+monitor master/;
/** What emptied-keys.lua logs. */
const EMPTIED_KEY = /Emptied key: .*/g;
const BASE_CONFIG = ['bind 127.0.0.1', 'logfile ""'];
const DATA_CONFIG = ['save ""', 'repl-diskless-sync yes', 'repl-diskless-sync-delay 0'];

// `createClient` blocks for some 50 ms on each new address, and `duplicate` does not.
const UNCONNECTED = createClient({ RESP: 2, disableClientInfo: true });

/** With the cluster bus 10,000 above, both stay below the ports that the kernel hands out. */
export function anyPort(): number {
  return randomInt(10_000, 20_000);
}

/** A throwaway server on loopback. */
export class Server {
  readonly port: number;
  readonly dir: string = mkdtempSync(join(tmpdir(), 'x-redis-'));
  readonly #options: ServerOptions;
  #process: Guarded | undefined;

  /** It tries the ports that `nextPort` gives, until one is free. */
  static async start(
    options: ServerOptions = {},
    nextPort: () => number = anyPort,
  ): Promise<Server> {
    for (;;) {
      const server = new Server(options, nextPort());
      try {
        await server.restart();
        return server;
      } catch (error) {
        await server.stop();
        if (!/Address already in use/.test(String(error))) throw error;
      }
    }
  }

  private constructor(options: ServerOptions, port: number) {
    this.port = port;
    this.#options = options;
    const { config = [], sentinel } = options;
    const own = [`port ${this.port}`, `dir "${this.dir}"`, ...(sentinel ? [] : DATA_CONFIG)];
    writeFileSync(join(this.dir, 'redis.conf'), [...BASE_CONFIG, ...own, ...config, ''].join('\n'));
  }

  get url(): string {
    return `redis://127.0.0.1:${this.port}`;
  }

  get isRunning(): boolean {
    return this.#process !== undefined;
  }

  /** Sends one command on a new RESP2 connection. */
  send<Reply = string>(...command: (string | number)[]): Promise<Reply> {
    // A Sentinel that changes a server's role also closes all of that server's connections.
    return this.#sendOnce<Reply>(command).catch((error: Error) =>
      /closed unexpectedly|ECONNRESET/.test(error.message)
        ? this.#sendOnce<Reply>(command)
        : Promise.reject(error),
    );
  }

  async #sendOnce<Reply>(command: (string | number)[]): Promise<Reply> {
    const socket = { host: '127.0.0.1', port: this.port, reconnectStrategy: false as const };
    const client = UNCONNECTED.duplicate({ socket });
    await client.on('error', () => undefined).connect();
    try {
      return (await client.sendCommand(command.map(String))) as Reply;
    } finally {
      if (client.isOpen) client.destroy();
    }
  }

  /** Kills it if it runs, and starts it on the same port and files. */
  async restart(): Promise<void> {
    await this.kill();
    const { file, via } = await findServer();
    const { env = {}, sentinel, launcherIn } = this.#options;
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const command = [
      'env',
      ...variables,
      ...(launcherIn?.(this.dir) ?? []),
      file,
      join(this.dir, 'redis.conf'),
      // The fault suite needs DEBUG there, and Redis 6.2 would refuse the setting.
      ...(file.endsWith('valkey-server') ? ['--enable-debug-command', 'local'] : []),
    ];
    const guarded = new Guarded(sentinel ? [...command, '--sentinel'] : command, { via });
    this.#process = guarded;
    await new Promise<void>((resolve, reject) => {
      let log = '';
      const read = (chunk: Buffer): void => {
        log = (log + chunk).slice(-4000);
        for (const [line] of String(chunk).matchAll(EMPTIED_KEY)) process.stderr.write(`${line}\n`);
        if (READY.test(log)) resolve();
      };
      guarded.child.stdout?.on('data', read);
      guarded.child.stderr?.on('data', read);
      guarded.child.once('close', () => reject(new Error(`The server did not start:\n${log}`)));
    });
  }

  /** SIGSTOP: its connections stay open and go silent. */
  freeze(): Promise<void> {
    return (this.#process as Guarded).freeze();
  }

  thaw(): void {
    this.#process?.thaw();
  }

  /** SIGKILL. Its files stay for `restart`. */
  async kill(): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    await running?.kill();
  }

  async stop(): Promise<void> {
    await this.kill();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }
}
