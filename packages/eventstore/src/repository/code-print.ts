import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import type { StoreContext } from '../context';
import type { DomainEvent, RecordedEvent } from '../types';
import type { RepositoryOptions } from './types';

/** The version of an aggregate's first event of each type. */
export type Samples = Map<string, number>;

export const MAX_SAMPLES = 32;
const MAX_REMEMBERED = 1000;
const IN_FULL = {
  depth: null,
  maxArrayLength: null,
  maxStringLength: null,
  breakLength: Infinity,
  sorted: true,
  customInspect: false,
};

export function digestOf(value: unknown): string {
  return createHash('sha256').update(inspect(value, IN_FULL)).digest('base64url').slice(0, 16);
}

/**
 * Identifies the code that builds an aggregate's state. A function's text does not show a change in what
 * it calls or closes over, so a print also has what the code makes of one event of each type.
 */
export class CodePrints<State, Event extends DomainEvent> {
  readonly #store: StoreContext<Event>;
  readonly #options: RepositoryOptions<State, Event>;
  /** By the id of the last event and the samples' versions. The oldest comes first. */
  readonly #known = new Map<string, { print: string; samples: Samples }>();

  constructor(store: StoreContext<Event>, options: RepositoryOptions<State, Event>) {
    this.#store = store;
    this.#options = options;
  }

  /** For the history that ends with the event `eventId`. */
  async of(
    id: string,
    eventId: string,
    versions: readonly number[],
  ): Promise<{ print: string; samples: Samples }> {
    const key = `${eventId} ${versions}`;
    const known = this.#known.get(key);
    if (known) return known;
    const { aggregates, records } = this.#store;
    const stored = await Promise.all(
      versions.map((version) => aggregates.recordsIn(id, version, version)),
    );
    const events: RecordedEvent<Event>[] = [];
    for (const [n, [record]] of stored.entries()) {
      if (record) events.push(await records.decode(id, versions[n] as number, record));
    }
    const samples = new Map(events.map(({ type, version }) => [type, version]));
    const { initial, evolve } = this.#options;
    const texts = [initial, evolve, records.upcast].map(String);
    const found = { print: digestOf([texts, this.#trace(events)]), samples };
    // A rollback may have taken a sample away, and a resend may bring it back.
    if (events.length === versions.length) this.#known.set(key, found);
    if (this.#known.size > MAX_REMEMBERED)
      this.#known.delete(this.#known.keys().next().value as string);
    return found;
  }

  #trace(events: readonly RecordedEvent<Event>[]): string[] {
    let state = this.#options.initial();
    const trace = [digestOf(state), digestOf(events)];
    for (const event of events) {
      try {
        state = this.#options.evolve(state, event);
        trace.push(digestOf(state));
      } catch {
        // The events between the samples are left out, and `evolve` may object to that.
        trace.push('');
      }
    }
    return trace;
  }
}
