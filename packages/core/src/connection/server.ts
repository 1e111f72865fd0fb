import { type Adapter, addressOf, type Endpoint } from '../adapters/adapter';
import { Connection } from './connection';
import { Failure, isRejection } from './failures';
import { Replicas } from './replicas';

/** The fields of INFO. */
export type Info = Readonly<Record<string, string | undefined>>;

/** Why a server may not be the primary any more. */
export type Doubt = 'unreachable' | 'demoted';

/** What a server needs of the topology that has named it. */
export interface ServerOwner {
  readonly adapter: Adapter;
  /** False behind a proxy that closes the connection on a command that it does not know. */
  mayInspect: boolean;
  /** Whether writes to any of its servers have ever had a replica to wait for. */
  hasHadReplica: boolean;
  isPrimary(server: Server): boolean;
  refresh(doubt?: Doubt): Promise<void>;
}

/** The address of one primary, and what has been learnt about the process that answers there. */
export class Server {
  readonly address: string;
  readonly endpoint: Endpoint | undefined;
  readonly replicas: Replicas;
  /** The latest INFO. It is empty if the server refuses that command. */
  info: Info = {};
  /**
   * Rises when a new connection has found another primary at this address. The earlier connections
   * must then go, since a demoted primary keeps its sockets and goes on serving reads.
   */
  generation = 0;
  readonly #owner: ServerOwner;
  #hasMetReplica = false;

  constructor(owner: ServerOwner, endpoint: Endpoint | undefined) {
    this.#owner = owner;
    this.endpoint = endpoint;
    this.address = addressOf(endpoint ?? (owner.adapter.endpoints()[0] as Endpoint));
    this.replicas = new Replicas(
      owner.adapter.kind,
      () => this.connect(),
      () => {
        owner.hasHadReplica = true;
      },
    );
  }

  isPrimary(): boolean {
    return this.#owner.isPrimary(this);
  }

  doubt(doubt?: Doubt): void {
    if (doubt === 'demoted') this.#hasMetReplica = true;
    void this.#owner.refresh(doubt);
  }

  /** `endpoint` goes to another server, such as a replica, with the same settings. */
  connect(database: number = 0, endpoint: Endpoint | undefined = this.endpoint): Connection {
    return new Connection(this.#owner.adapter, { endpoint }, database);
  }

  /** Finds out who answers on a new connection, and gives the generation that it belongs to. */
  async greet(connection: Connection): Promise<number> {
    // A refused connection must not pass for a refused INFO.
    const [info, isReplica] = await connection.opened
      .then(() => this.#inspect((name) => connection.ask([name]), true))
      .catch((error: unknown) => {
        if (!isRejection(error)) this.doubt('unreachable');
        throw error;
      });
    if (isReplica) {
      this.doubt('demoted');
      // A plain client may have been given a replica on purpose, to read from.
      if (this.#owner.adapter.kind !== 'sentinel') return this.generation;
      throw new Failure('not-now', `${this.address} is a replica`);
    }
    const isNew = this.#hasMetReplica || (this.info.run_id ?? info.run_id) !== info.run_id;
    if (isNew) this.generation++;
    // A promotion gives a server a new replication id.
    if (isNew || info.master_replid !== this.info.master_replid) this.replicas.forget();
    this.#hasMetReplica = false;
    this.#learn(info);
    return this.generation;
  }

  /** False if a new connection might find a better server at this address. Never rejects. */
  async isStillRight(connection: Connection): Promise<boolean> {
    const { generation } = this;
    const [info, isReplica] = await this.#inspect(
      (name) => connection.send([name]),
      'role' in this.info,
    ).catch(() => []);
    if (!info || generation !== this.generation) return true;
    if (isReplica) this.doubt('demoted');
    else this.#learn(info);
    // Behind one address, a primary that has lost its replicas may have been replaced by one of them.
    return !isReplica && !(this.endpoint === undefined && this.replicas.areMissing);
  }

  #learn(info: Info): void {
    this.info = info;
    this.replicas.onInfo(info);
  }

  async #inspect(
    send: (name: string) => Promise<unknown>,
    asksInfo: boolean,
  ): Promise<[Info, isReplica: boolean]> {
    const ask = (name: string): Promise<unknown> =>
      send(name).catch((error) => (isRejection(error) ? '' : Promise.reject(error)));
    if (!this.#owner.mayInspect) return ask('PING').then(() => [{}, false]);
    const info = fieldsOf(asksInfo && (await ask('INFO')));
    // A server that is loading its AOF says that it has none.
    if (info.loading === '1') throw new Failure('not-now', `${this.address} is loading its data`);
    if (info.role) return [info, info.role === 'slave'];
    // No ACL can forbid HELLO.
    return [info, /"role"[,:]"replica"/.test(JSON.stringify(await ask('HELLO')))];
  }
}

export function fieldsOf(info: unknown): Record<string, string> {
  const lines = String(info).matchAll(/^([\w.]+):(.*?)\r?$/gm);
  return Object.fromEntries(Array.from(lines, ([, name, value]) => [name, value]));
}
