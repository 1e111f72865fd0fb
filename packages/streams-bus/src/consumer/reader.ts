import { backoffMs, Connections, type Lease, Wakeup } from '@x/redis-core';
import { Entry } from '../entry';
import { type RawEntry, type Read, readStreams } from '../store/reads';
import type { SubscriptionContext } from './delivery';
import type { FetchBudget } from './fetch-budget';
import { AFTER_FAILURE, type PartitionConsumer, type PartitionReader } from './partition-consumer';

const LARGE_BYTES: number = 64 * 1024;

/** The loop that waits for new entries, for all the partitions that can share one connection. */
export class Reader implements PartitionReader {
  readonly consumers: readonly PartitionConsumer[];
  readInFlight: Promise<void> | undefined;
  readonly #context: SubscriptionContext;
  readonly #budget: FetchBudget;
  readonly #connection = new Connections({ blocksMs: Infinity });
  readonly #wakeup = new Wakeup();
  readonly #backoff = new Wakeup();
  #lastRead: 'all' | 'backlogged' | 'watch' = 'watch';

  constructor(
    context: SubscriptionContext,
    budget: FetchBudget,
    consumers: readonly PartitionConsumer[],
  ) {
    this.#context = context;
    this.#budget = budget;
    this.consumers = consumers;
  }

  /** Never rejects. */
  async run(): Promise<void> {
    for (let failures = 0; !this.#connection.isClosed; ) {
      this.#wakeup.reset();
      const ready = this.#readyConsumers;
      try {
        if (ready.length === 0) await this.#wakeup.sleep();
        else await (this.#budget.readsDirectly ? this.#readDirectly(ready) : this.#watch(ready));
        failures = 0;
      } catch (error) {
        if (this.#connection.isClosed) return;
        this.#context.topic.bus.redis.report(error);
        // One read covers many partitions. Each finds out whether its own group or key is broken.
        for (const consumer of ready) consumer.requestSync();
        await this.#backoff.sleep(backoffMs(failures++, AFTER_FAILURE));
      }
    }
  }

  wake(): void {
    this.#wakeup.wake();
  }

  /** Interrupts the read in flight. */
  stop(): void {
    this.#connection.close();
    this.#wakeup.wake();
    this.#backoff.wake();
  }

  get #readyConsumers(): PartitionConsumer[] {
    // A blocking read that left out a partition which is about to be ready would delay it by a second.
    if (this.consumers.some(({ readiness }) => readiness === 'soon')) return [];
    return this.consumers.filter(({ readiness }) => readiness === 'ready');
  }

  #readDirectly(ready: readonly PartitionConsumer[]): Promise<void> {
    const { group, consumer: name, topic } = this.#context;
    const budget = this.#budget;
    if (!budget.hasRoom) {
      budget.wakeOnRoom(this.#wakeup);
      return this.#wakeup.sleep();
    }
    // COUNT applies to each stream, so a partition with a backlog gets little from a read of all.
    // Every other read is therefore for those partitions alone.
    const backlogged = ready.filter(({ partition }) => budget.isBacklogged(partition.index));
    const isTheirTurn =
      backlogged.length === ready.length || (backlogged.length > 0 && this.#lastRead === 'all');
    this.#lastRead = isTheirTurn ? 'backlogged' : 'all';
    const consumers = isTheirTurn ? backlogged : ready;
    const count = budget.countPerStream(this.#lastRead);
    const leases = consumers.map(({ lease }) => lease as Lease);
    this.readInFlight = this.#send({
      command: ['XREADGROUP', 'GROUP', group, name, 'COUNT', String(count)],
      cursors: consumers.map(({ partition }) => [partition.stream, '>']),
      blocks: backlogged.length === 0 || topic.partitions.length === 1,
    }).then((reply) => {
      for (const [at, consumer] of consumers.entries()) {
        const { index, stream } = consumer.partition;
        const fetched = (reply.get(stream) ?? []).map(([id, fields]) => ({
          entry: new Entry(index, id, fields),
          attempts: 0,
        }));
        const hasBacklog = fetched.length === count;
        budget.noteBacklog(index, hasBacklog);
        consumer.deliver(fetched, leases[at] as Lease, hasBacklog ? 'after-next-read' : 'now');
      }
    });
    return this.readInFlight;
  }

  /** While scripts fetch the entries, this only tells each partition when it has new ones. */
  async #watch(ready: readonly PartitionConsumer[]): Promise<void> {
    if (this.#lastRead !== 'watch') for (const consumer of ready) consumer.noteNewEntries();
    this.#lastRead = 'watch';
    const drained = ready.filter(({ drainedAfter }) => drainedAfter !== undefined);
    if (drained.length > 0) {
      const reply = await this.#send({
        command: ['XREAD', 'COUNT', '1'],
        cursors: drained.map(({ partition, drainedAfter }) => [
          partition.stream,
          drainedAfter as string,
        ]),
        // A read that blocked now would leave out the others once they too have drained.
        blocks: drained.length === ready.length,
      });
      // Large entries may have reached every stream meanwhile, and the next XREAD would carry them all.
      const isLarge = [...reply.values()].flat(3).some((text) => text.length > LARGE_BYTES);
      for (const consumer of drained) {
        if (isLarge || reply.has(consumer.partition.stream)) consumer.noteNewEntries();
      }
    }
    // The partitions that are fetching wake this loop after each of their commands.
    this.#wakeup.reset();
    const isFetching = ready.some(({ drainedAfter }) => drainedAfter === undefined);
    if (isFetching && !this.#connection.isClosed) await this.#wakeup.sleep();
  }

  #send(read: Read): Promise<Map<string, RawEntry[]>> {
    return readStreams(this.#context.topic.bus.redis, this.#connection, read);
  }
}
