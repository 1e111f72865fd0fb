import type { Adapter, SupportedClient } from '../adapters/adapter';
import { adapterOf } from '../adapters/detect';
import { Connections, IDLE_MS } from '../connection/connections';
import { Sharding } from '../topology/sharding';
import { Subscriber } from '../topology/subscriber';
import { Topology } from '../topology/topology';
import { type DurabilityRule, DurableConnections } from './durability';

const hubs = new WeakMap<Adapter, Hub>();

/** What all the packages on one client share: its topology, what is known of it, and connections. */
export class Hub {
  readonly adapter: Adapter;
  readonly topology: Topology;
  readonly sharding: Sharding;
  readonly subscriber: Subscriber;
  readonly plain: Connections;
  /** The objects that have made a call, and are not closed. */
  users = 0;
  readonly #durable = new Map<string, Connections>();

  static of(client: SupportedClient): Hub {
    const adapter = adapterOf(client);
    const hub = hubs.get(adapter) ?? new Hub(adapter);
    hubs.set(adapter, hub);
    return hub;
  }

  private constructor(adapter: Adapter) {
    this.adapter = adapter;
    this.topology = new Topology(adapter);
    this.sharding = new Sharding(this.topology);
    this.subscriber = new Subscriber(this.topology, this.sharding);
    this.plain = new Connections({ keepsIdleMs: this.#keepsIdleMs });
  }

  durable(rule: DurabilityRule): Connections {
    const name = JSON.stringify(rule);
    const connections = this.#durable.get(name) ?? new DurableConnections(rule, this.#keepsIdleMs);
    this.#durable.set(name, connections);
    return connections;
  }

  readonly #keepsIdleMs = (): number => {
    if (!this.adapter.isOpen()) return 0;
    return this.users > 0 ? Infinity : IDLE_MS;
  };
}
