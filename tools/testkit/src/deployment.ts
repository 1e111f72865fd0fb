import { type Address, SENTINEL_NAME, type Topology } from './address';
import { anyPort, Server, type ServerOptions } from './server';
import { until } from './until';

export interface DeploymentOptions extends Omit<ServerOptions, 'sentinel'> {
  /** Replicas of each primary. Default 1 under Sentinel, otherwise 0. */
  readonly replicas?: number;
  /**
   * Makes a single server a Cluster of one that owns every slot, as a managed endpoint may be.
   * Default: whether `X_REDIS_ONE_SHARD` is set, for a server with no replica.
   */
  readonly isOneShard?: boolean;
}

/** A primary and its replicas. */
export interface Shard {
  primary: Server;
  replicas: Server[];
}

const SLOTS = 16_384;
// Failovers come when a test asks for one, never because a busy machine looked like a dead node.
const DOWN_AFTER_MS = 60_000;
const CLUSTER_CONFIG = ['cluster-enabled yes', `cluster-node-timeout ${DOWN_AFTER_MS}`];

/** Running servers in one topology. */
export class Deployment {
  readonly topology: Topology;
  readonly shards: Shard[] = [];
  /** Every data server, dead ones too. */
  readonly servers: Server[] = [];
  /** The ports of the next servers to be added, so that a proxy can stand before them in advance. */
  readonly nextPorts: number[] = Array.from({ length: 24 }, anyPort);
  readonly #options: DeploymentOptions;
  #sentinel: Server | undefined;

  static async start(topology: Topology, options: DeploymentOptions = {}): Promise<Deployment> {
    const deployment = new Deployment(topology, options);
    try {
      await deployment.#build();
      return deployment;
    } catch (error) {
      await deployment.stop();
      throw error;
    }
  }

  private constructor(topology: Topology, options: DeploymentOptions) {
    this.#options = options;
    this.topology = topology;
  }

  get address(): Address {
    const ports = this.servers.map(({ port }) => port);
    return { topology: this.topology, ports, sentinelPort: this.#sentinel?.port };
  }

  /** The primary of a single or Sentinel deployment, or a Cluster's first. */
  get primary(): Server {
    return (this.shards[0] as Shard).primary;
  }

  get sentinel(): Server | undefined {
    return this.#sentinel;
  }

  async shardOf(key: string): Promise<Shard> {
    if (this.topology !== 'cluster') return this.shards[0] as Shard;
    for (const shard of this.shards) {
      const reply = await shard.primary.send('EXISTS', key).catch(String);
      if (!/MOVED|ECONNREFUSED/.test(String(reply))) return shard;
    }
    throw new Error(`No running primary serves "${key}"`);
  }

  /** Has the Sentinel, if there is one, learn of the shard's present replicas. */
  async updateSentinel(shard: Shard): Promise<void> {
    if (this.#sentinel) await updateReplicas(this.#sentinel, shard.replicas);
  }

  /** Lets the shard's replicas catch up and then cuts them off, so that later writes can be lost. */
  async stopReplication(shard: Shard = this.shards[0] as Shard): Promise<void> {
    await this.updateSentinel(shard);
    await caughtUp(shard);
    for (const replica of shard.replicas) await replica.send('CONFIG', 'SET', 'masterauth', 'no');
    await shard.primary.send('CLIENT', 'KILL', 'TYPE', 'replica');
  }

  /** Kills the shard's primary with SIGKILL, and has Sentinel or the Cluster promote a replica. */
  async failover(shard: Shard = this.shards[0] as Shard): Promise<void> {
    await this.updateSentinel(shard);
    await shard.primary.kill();
    await this.promote(shard);
  }

  /** Promotes a replica. Under Sentinel an old primary that still runs takes writes for some seconds. */
  async promote(shard: Shard): Promise<void> {
    const sentinel = this.#sentinel;
    for (const replica of shard.replicas) await replica.send('CONFIG', 'SET', 'masterauth', '');
    if (sentinel) await until(() => sentinel.send('SENTINEL', 'FAILOVER', SENTINEL_NAME));
    else await shard.replicas[0]?.send('CLUSTER', 'FAILOVER', 'TAKEOVER');
    const promoted = await until(async () => {
      if (!sentinel) return shard.replicas[0];
      const ask = ['SENTINEL', 'GET-MASTER-ADDR-BY-NAME', SENTINEL_NAME];
      const [, port] = await sentinel.send<string[]>(...ask);
      return shard.replicas.find((replica) => replica.port === Number(port));
    });
    shard.primary = promoted;
    shard.replicas = shard.replicas.filter((replica) => replica !== promoted);
  }

  /** Swaps the roles of a single primary and its replica. The demoted one keeps its connections. */
  async switchOver(): Promise<void> {
    const shard = this.shards[0] as Shard;
    const [demoted, promoted] = [shard.primary, shard.replicas[0] as Server];
    await caughtUp(shard);
    // FAILOVER pauses writes until the replica has them all, so none is lost.
    await demoted.send('FAILOVER', 'TO', '127.0.0.1', promoted.port);
    await until(async () => (await demoted.send('INFO', 'replication')).includes('no-failover'));
    shard.primary = promoted;
    shard.replicas = [demoted];
    await caughtUp(shard);
  }

  /** Starts a new replica for a shard that a failover has left with none. */
  async addReplica(shard: Shard): Promise<void> {
    const replica = await this.#startServer();
    shard.replicas.push(replica);
    if (this.topology === 'cluster')
      await replica.send('CLUSTER', 'MEET', '127.0.0.1', shard.primary.port);
    await this.replicate(shard);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.servers, this.#sentinel].map((server) => server?.stop()));
  }

  get #isOneShard(): boolean {
    const { replicas, isOneShard = Boolean(process.env.X_REDIS_ONE_SHARD) && !replicas } =
      this.#options;
    return isOneShard && this.topology === 'single';
  }

  async #startServer(): Promise<Server> {
    const { config = [], env } = this.#options;
    const own = this.topology === 'cluster' || this.#isOneShard ? CLUSTER_CONFIG : [];
    const server = await Server.start(
      { env, config: [...own, ...config] },
      () => this.nextPorts.shift() ?? anyPort(),
    );
    this.servers.push(server);
    return server;
  }

  async #build(): Promise<void> {
    const isCluster = this.topology === 'cluster';
    const { replicas = this.topology === 'sentinel' ? 1 : 0 } = this.#options;
    while (this.shards.length < (isCluster ? 3 : 1)) {
      const shard: Shard = { primary: await this.#startServer(), replicas: [] };
      while (shard.replicas.length < replicas) shard.replicas.push(await this.#startServer());
      this.shards.push(shard);
    }
    if (isCluster || this.#isOneShard) await this.#formCluster();
    await Promise.all(this.shards.map((shard) => this.replicate(shard)));
    if (this.topology === 'sentinel') await this.#monitor(replicas);
  }

  async #formCluster(): Promise<void> {
    for (const [index, { primary }] of this.shards.entries()) {
      const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
      const own = slots.filter((slot) => Math.floor((slot * this.shards.length) / SLOTS) === index);
      await primary.send('CLUSTER', 'ADDSLOTS', ...own);
    }
    // Left to pick its own, a replica could tie with its primary, and its takeover go unheeded.
    for (const [index, server] of this.servers.entries()) {
      await server.send('CLUSTER', 'SET-CONFIG-EPOCH', this.servers.length - index);
    }
    for (const [index, server] of this.servers.entries()) {
      for (const other of this.servers.slice(0, index)) {
        await server.send('CLUSTER', 'MEET', '127.0.0.1', other.port);
      }
    }
    for (const server of this.servers) {
      await until(async () => (await server.send('CLUSTER', 'INFO')).includes('cluster_state:ok'));
    }
  }

  /** Points the shard's replicas at its primary, and lets them catch up. */
  async replicate(shard: Shard): Promise<void> {
    const { primary, replicas } = shard;
    for (const replica of replicas) {
      if (this.topology === 'cluster') {
        const id = await primary.send('CLUSTER', 'MYID');
        await until(() => replica.send('CLUSTER', 'REPLICATE', id));
      } else {
        await replica.send('REPLICAOF', '127.0.0.1', primary.port);
      }
    }
    await caughtUp(shard);
    if (this.topology !== 'cluster') return;
    // A client learns of a replica only from a node that has heard of it and of its progress.
    for (const { primary: witness } of this.shards) {
      await until(async () => {
        // A greeting carries both, and gossip would take many seconds.
        for (const each of replicas) await each.send('CLUSTER', 'MEET', '127.0.0.1', witness.port);
        const ports = (await witness.send<unknown[]>('CLUSTER', 'SLOTS')).flat(2);
        return replicas.every(({ port }) => ports.includes(port));
      });
    }
  }

  async #monitor(replicas: number): Promise<void> {
    const config = [
      `sentinel monitor ${SENTINEL_NAME} 127.0.0.1 ${this.primary.port} 1`,
      `sentinel down-after-milliseconds ${SENTINEL_NAME} ${DOWN_AFTER_MS}`,
    ];
    const sentinel = await Server.start({ sentinel: true, config });
    this.#sentinel = sentinel;
    await until(async () => {
      const known = await sentinel.send<string[][]>('SENTINEL', 'REPLICAS', SENTINEL_NAME);
      return known.filter((fields) => fields.includes('ok')).length === replicas;
    });
  }
}

async function caughtUp({ primary, replicas }: Shard): Promise<void> {
  for (const replica of replicas) {
    await until(async () => (await replica.send<unknown[]>('ROLE'))[3] === 'connected');
    // After a sync the stream starts only with the replica's first acknowledgement.
    await primary.send('EVAL', "return redis.call('PUBLISH', 'x-redis-testkit', '')", 0);
    const [, offset] = await primary.send<[string, number]>('ROLE');
    await until(async () => Number((await replica.send<unknown[]>('ROLE'))[4]) >= offset);
  }
}

/** A Sentinel is slow to hear of a new replica, and a dead one would hold up its next failover. */
async function updateReplicas(sentinel: Server, replicas: readonly Server[]): Promise<void> {
  const isCurrent = async (): Promise<boolean> => {
    const known = await sentinel.send<string[][]>('SENTINEL', 'REPLICAS', SENTINEL_NAME);
    return (
      known.length === replicas.length &&
      replicas.every(({ port }) => known.flat().includes(String(port)))
    );
  };
  // A Sentinel names the new primary before its failover ends, and a RESET then takes it back to the old.
  await until(async () => {
    const fields = await sentinel.send<string[]>('SENTINEL', 'MASTER', SENTINEL_NAME);
    return !String(fields).includes('failover_in_progress');
  });
  if (await isCurrent()) return;
  await sentinel.send('SENTINEL', 'RESET', SENTINEL_NAME);
  await until(isCurrent);
}
