import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import type { Address } from './address';
import { RequestParser } from './request-parser';
import { Throttle } from './throttle';

/** Picks a command. Text must occur in it, and a pattern is tried on its words joined by spaces. */
export type CommandMatch = string | RegExp | ((command: string[]) => boolean);

interface Trap {
  readonly match: CommandMatch;
  /** Runs when the reply to the command arrives. It cuts the link or pauses it. */
  spring(link: Link): void;
}

interface Link {
  readonly client: Socket;
  readonly server: Socket;
  trap?: Trap | undefined;
  isSilent?: boolean;
}

function matches(match: CommandMatch, command: string[]): boolean {
  if (typeof match === 'function') return match(command);
  const text = command.join(' ');
  return typeof match === 'string' ? text.includes(match) : match.test(text);
}

/** A TCP proxy in front of every data server of a deployment. */
export class FaultProxy {
  /** Every command that went through, in order. Empty it to count from now. */
  readonly commands: string[][] = [];
  readonly #listeners: Server[] = [];
  readonly #links = new Set<Link>();
  readonly #traps = new Set<Trap>();
  #state: 'open' | 'silent' | 'refusing' = 'open';
  readonly #redirects = new Map<number, number>();
  #address: Address;
  /** How long each new connection stays silent before it works. */
  connectDelayMs = 0;
  #errorFor: ((command: string[]) => string | undefined) | undefined;
  #throttles: { readonly up: Throttle; readonly down: Throttle } | undefined;

  static async start(target: Address): Promise<FaultProxy> {
    const proxy = new FaultProxy(target);
    const pairs = target.ports.map(async (port) => [port, await proxy.#listen(port)]);
    proxy.#address = { ...target, proxies: Object.fromEntries(await Promise.all(pairs)) };
    return proxy;
  }

  private constructor(target: Address) {
    this.#address = target;
  }

  /** For `connect`. */
  get address(): Address {
    return this.#address;
  }

  get connectionCount(): number {
    return this.#links.size;
  }

  count(match: CommandMatch): number {
    return this.commands.filter((command) => matches(match, command)).length;
  }

  /**
   * Lets the next matching command run, then cuts its connection in place of the reply. With
   * `refuse`, the client cannot come back until `resume`. Resolves once that has happened.
   */
  dropReply(match: CommandMatch, options?: { refuse?: boolean }): Promise<void> {
    return this.#setTrap(match, (link) => {
      if (options?.refuse) this.refuse();
      else this.#close(link);
    });
  }

  /** Lets the next matching command run, then goes silent, with its reply held until `resume`. */
  holdReply(match: CommandMatch): Promise<void> {
    return this.#setTrap(match, () => this.silence());
  }

  /** Lets the next matching command run. Its connection alone then goes silent, until `resume`. */
  silenceAfter(match: CommandMatch): Promise<void> {
    return this.#setTrap(match, pause);
  }

  /** Ends every connection. New ones are accepted. */
  cut(): void {
    for (const link of this.#links) this.#close(link);
  }

  /** Ends every connection, and each new one, until `resume`. */
  refuse(): void {
    this.#state = 'refusing';
    this.cut();
  }

  /** Holds all bytes in both directions until `resume`, on new connections too. */
  silence(): void {
    this.#state = 'silent';
    this.silenceExisting();
  }

  /** Like a router that forgot its connections: the present ones go silent, and new ones work. */
  silenceExisting(): void {
    for (const link of this.#links) pause(link);
  }

  /** Like a DNS name that has moved: new connections for `from` go to `to`, and old ones stay. */
  redirect(from: number, to: number): void {
    this.#redirects.set(from, to);
  }

  /** Like another kind of endpoint: a command that `errorFor` gives a text gets that as its error. */
  answerWithError(errorFor: (command: string[]) => string | undefined): void {
    this.#errorFor = errorFor;
  }

  /** Sends bytes to every client, as a server's push message would arrive. */
  push(bytes: string): void {
    for (const { client } of this.#links) client.write(bytes);
  }

  /** A narrow link: all connections together carry this much in each direction. */
  throttle(bytesPerSecond: number): void {
    this.#throttles = { up: new Throttle(bytesPerSecond), down: new Throttle(bytesPerSecond) };
  }

  unthrottle(): void {
    this.#throttles = undefined;
  }

  resume(): void {
    this.#state = 'open';
    for (const link of this.#links) resume(link);
  }

  close(): void {
    this.refuse();
    for (const listener of this.#listeners) listener.close();
  }

  #setTrap(match: CommandMatch, act: (link: Link) => void): Promise<void> {
    return new Promise((resolve) => {
      this.#traps.add({
        match,
        spring(link) {
          act(link);
          resolve();
        },
      });
    });
  }

  async #listen(serverPort: number): Promise<number> {
    const listener = createServer({ noDelay: true }, (client) => this.#accept(client, serverPort));
    this.#listeners.push(listener);
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    return (listener.address() as AddressInfo).port;
  }

  #accept(client: Socket, target: number): void {
    const port = this.#redirects.get(target) ?? target;
    if (this.#state === 'refusing') return void client.destroy();
    const link: Link = { client, server: connect({ host: '127.0.0.1', port, noDelay: true }) };
    this.#links.add(link);
    const parser = new RequestParser();
    client.on('data', (chunk) => {
      const commands = parser.push(chunk);
      for (const command of commands) this.#onCommand(link, command);
      this.#forward('up', link, this.#errorFor ? this.#withErrors(commands) : chunk);
    });
    link.server.on('data', (chunk) => this.#onReply(link, chunk));
    for (const socket of [client, link.server]) {
      socket.on('error', () => undefined).on('close', () => this.#close(link));
    }
    if (this.#state === 'silent' || this.connectDelayMs > 0) pause(link);
    if (this.connectDelayMs > 0) setTimeout(() => resume(link), this.connectDelayMs).unref();
  }

  /** The server itself gives each error, so that it keeps its place among the replies. */
  #withErrors(commands: string[][]): Buffer {
    const requests = commands.map((command) => {
      const error = this.#errorFor?.(command);
      const words = error ? ['EVAL', 'return { err = ARGV[1] }', '0', error] : command;
      return `*${words.length}\r\n${words.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join('')}`;
    });
    return Buffer.from(requests.join(''));
  }

  #onCommand(link: Link, command: string[]): void {
    this.commands.push(command);
    if (link.trap) return;
    link.trap = [...this.#traps].find(({ match }) => matches(match, command));
    if (link.trap) this.#traps.delete(link.trap);
  }

  #onReply(link: Link, chunk: Buffer): void {
    const { trap, server } = link;
    link.trap = undefined;
    // These replies say that nothing ran, so the trap waits for the command to come again.
    if (trap && /(^|\n)-(NOSCRIPT|MOVED|ASK) /.test(chunk.toString())) {
      this.#traps.add(trap);
    } else if (trap) {
      trap.spring(link);
      if (this.#links.has(link)) server.unshift(chunk);
      return;
    }
    this.#forward('down', link, chunk);
  }

  #forward(direction: 'up' | 'down', link: Link, chunk: Buffer): void {
    const [from, to] = direction === 'up' ? [link.client, link.server] : [link.server, link.client];
    const throttle = this.#throttles?.[direction];
    if (!throttle) return void to.write(chunk);
    // The sender waits, so that connections take turns and a closed one stops using the link.
    from.pause();
    throttle.after(chunk.length, () => {
      if (to.writable) to.write(chunk);
      if (!link.isSilent) from.resume();
    });
  }

  #close(link: Link): void {
    this.#links.delete(link);
    link.client.destroy();
    // What was passed on already still runs, as it would on a real network.
    link.server.removeAllListeners('data').resume().end();
  }
}

function pause(link: Link): void {
  link.isSilent = true;
  link.client.pause();
  link.server.pause();
}

function resume(link: Link): void {
  link.isSilent = false;
  link.client.resume();
  link.server.resume();
}
