import { backoffMs, type Lease } from '@x/redis-core';
import { Entry } from '../entry';
import { BlockingReads } from '../store/blocking-reads';
import { AFTER_FAILURE, Alarm } from './alarm';
import type { Consumer } from './delivery';
import { Keeper } from './keeper';
import type { Runner } from './runner';
import type { Seat } from './seat';

const LARGE_BYTES: number = 64 * 1024;

/** The loop that waits for new entries, on one connection, for seats whose streams can share it. */
export class Reader {
  readonly keepers: readonly Keeper[];
  readonly #consumer: Consumer;
  readonly #runner: Runner;
  readonly #reads: BlockingReads;
  readonly #alarm = new Alarm();
  readonly #backoff = new Alarm();
  #isStopped = false;
  #lastRead: 'all' | 'backlogged' | 'watch' = 'watch';

  constructor(consumer: Consumer, runner: Runner, seats: readonly Seat[]) {
    this.#consumer = consumer;
    this.#runner = runner;
    this.#reads = new BlockingReads(consumer.topic.bus.port);
    this.keepers = seats.map(
      (seat) => new Keeper(consumer, runner, seat, () => this.#alarm.ring()),
    );
  }

  /** Never rejects. */
  async run(): Promise<void> {
    for (let failures = 0; !this.#isStopped; ) {
      const seats = this.#readySeats;
      try {
        if (seats.length === 0) await this.#alarm.sleep();
        else await (this.#runner.budget.readsDirectly ? this.#read(seats) : this.#watch(seats));
        failures = 0;
      } catch (error) {
        if (this.#isStopped) return;
        this.#consumer.topic.bus.port.report(error);
        // A patrol finds out which group is gone, or which key is broken.
        for (const seat of seats) {
          seat.next.patrol = 0;
          seat.alarm.ring();
        }
        await this.#backoff.sleep(backoffMs(failures++, AFTER_FAILURE));
      }
    }
  }

  /** Interrupts the read in flight. */
  stop(): void {
    this.#isStopped = true;
    this.#reads.close();
    this.#alarm.ring();
    this.#backoff.ring();
  }

  get #readySeats(): Seat[] {
    // A read that left out a seat which is about to be ready would delay it for a whole block.
    if (this.keepers.some(({ readiness }) => readiness === 'soon')) return [];
    return this.keepers.filter(({ readiness }) => readiness === 'ready').map(({ seat }) => seat);
  }

  async #read(ready: readonly Seat[]): Promise<void> {
    const { budget } = this.#runner;
    if (!budget.hasRoom) {
      this.#runner.ringOnRoom(this.#alarm);
      return this.#alarm.sleep();
    }
    // COUNT applies to each stream. So every other read gives the room to those with a backlog.
    const backlogged = ready.filter(({ partition }) => budget.isBacklogged(partition.index));
    const isTheirTurn =
      backlogged.length === ready.length || (backlogged.length > 0 && this.#lastRead === 'all');
    this.#lastRead = isTheirTurn ? 'backlogged' : 'all';
    const seats = isTheirTurn ? backlogged : ready;
    const count = budget.countPerStream(isTheirTurn);
    const wait = backlogged.length === 0 || this.#consumer.topic.partitions.length === 1;
    const leases = seats.map(({ lease }) => lease as Lease);
    const streams = seats.map(({ partition }) => partition.stream);
    const reading = this.#reads.readGroup(this.#consumer, streams, count, wait).then((reply) => {
      const byStream = new Map(reply);
      for (const [at, seat] of seats.entries()) {
        const { index, stream } = seat.partition;
        const entries = byStream.get(stream) ?? [];
        budget.noteBacklog(index, entries.length === count);
        const taken = entries.map(([id, fields]) => ({
          entry: new Entry(index, id, fields),
          attempts: 0,
        }));
        seat.accept(taken, leases[at] as Lease, entries.length === count);
      }
    });
    for (const seat of seats) seat.reading = reading;
    return reading;
  }

  /** While a script does the reading, this only tells each seat when there is something new. */
  async #watch(seats: readonly Seat[]): Promise<void> {
    if (this.#lastRead !== 'watch') wake(seats);
    this.#lastRead = 'watch';
    const drained = seats.filter(({ next }) => next.read === Infinity);
    if (drained.length > 0) {
      const streams = drained.map(({ partition }) => partition.stream);
      const cursors = drained.map(({ cursor }) => cursor);
      // To block now would leave out the others once they too have drained.
      const reply = new Map(
        await this.#reads.watch(streams, cursors, drained.length === seats.length),
      );
      // Large entries may have reached every stream meanwhile, and the next watch would carry them all.
      const isLarge = [...reply.values()].flat(3).some((text) => text.length > LARGE_BYTES);
      wake(drained.filter(({ partition }) => isLarge || reply.has(partition.stream)));
    }
    if (seats.some(({ next }) => next.read !== Infinity)) await this.#alarm.sleep();
  }
}

function wake(seats: readonly Seat[]): void {
  for (const seat of seats) {
    seat.next.read = 0;
    seat.alarm.ring();
  }
}
