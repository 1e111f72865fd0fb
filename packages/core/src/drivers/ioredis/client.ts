import type { Endpoint } from '../driver';

type NatMap = Readonly<Record<string, Endpoint>> | ((address: string) => Endpoint | null);

/** What a `Redis` and a `Cluster` of ioredis or iovalkey have in common. */
export interface AnyClient {
  readonly status: string;
  readonly manuallyClosing?: boolean;
  readonly stream?: { readonly writableEnded: boolean };
  readonly options: { readonly keyPrefix?: string | Buffer; readonly natMap?: NatMap | null };
  connect(): Promise<void>;
}

export interface Socket {
  readonly writableEnded: boolean;
  readonly writableCorked: number;
  cork(): void;
  uncork(): void;
  unref(): void;
  destroy(): void;
}

interface Condition {
  readonly select: number;
  /** Only ioredis 6 has it. */
  readonly protocol?: number;
  readonly subscriber: unknown;
}

/** What we use of a `Redis`, which talks to one server at a time. */
export interface NodeClient extends AnyClient {
  readonly options: AnyClient['options'] & {
    readonly host: string;
    readonly port: number;
    readonly path?: string;
    readonly db: number;
    readonly enableReadyCheck: boolean;
    readonly sentinels?: readonly Partial<Endpoint>[] | null;
  };
  readonly stream?: Socket;
  readonly condition?: Condition | null;
  readonly prevCondition?: Condition | null;
  call(name: string, args: readonly (string | Buffer)[]): Promise<unknown>;
  duplicate(overrides: object): NodeClient;
  disconnect(): void;
  on(event: string, listener: (...args: never[]) => void): NodeClient;
}

/** A lazy client counts as open, since its first command would connect it. */
export function isOpen({ status, manuallyClosing, stream }: AnyClient): boolean {
  if (!manuallyClosing) return status !== 'end';
  // The flag can outlast a later connect(), and a client closed while reconnecting may never end.
  return status === 'ready' ? !stream?.writableEnded : status.startsWith('connect');
}

/** A failure reaches the client's own `error` listeners. */
export function connectIfLazy(client: AnyClient): void {
  if (client.status === 'wait') client.connect().catch(() => undefined);
}

/** The database that the user's client is on, or will be on once it has connected. */
export function databaseOf({ condition, prevCondition, options }: NodeClient): number {
  // While ioredis 5 and iovalkey reconnect, `condition` is back at the configured database.
  const current = condition?.protocol ? condition : (prevCondition ?? condition);
  return current?.select ?? options.db;
}

export function addressOf({ host, port, path }: Endpoint & { readonly path?: string }): string {
  return path || `${host}:${port}`;
}

export function endpointOf(address: string): Endpoint {
  const colon = address.lastIndexOf(':');
  return { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
}

/** Where we can reach the address that a server has named. */
export function throughNat({ options: { natMap } }: AnyClient, named: Endpoint): Endpoint {
  const address = addressOf(named);
  return (typeof natMap === 'function' ? natMap(address) : natMap?.[address]) || named;
}
