import { createHash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Payloads } from '@x/redis-core';
import { prepareError } from './errors';
import type { Reservation, Reservations } from './reservations';

export function newReservation(text: string, ttlMs: number, request?: string): Reservation {
  const revision = randomUUID();
  return { text, ttlMs, revision, request: request ?? revision };
}

/**
 * The operations that compare values. Lua cannot, since equal values may have different texts. So
 * each reads, compares here, writes if nothing has changed, and otherwise starts again.
 */
export class Registry<Value> {
  readonly #reservations: Reservations;
  readonly #payloads: Payloads<Value>;

  constructor(reservations: Reservations, payloads: Payloads<Value>) {
    this.#reservations = reservations;
    this.#payloads = payloads;
  }

  /** False if the key is taken. With `mustLast`, a repeat sets the expiry too. */
  async prepare(key: string, next: Reservation, mustLast: boolean): Promise<boolean> {
    for (let { text } = next; ; ) {
      const result = await this.#reservations.prepare(key, { ...next, text }, mustLast);
      if (typeof result === 'boolean') return result;
      if (!(await this.#areEqual(key, result, next.text))) {
        const message = `That requestId has reserved "${key}" with another value. Nothing was written. Give each request an id of its own, and a retry the same value.`;
        throw prepareError('REQUEST_MISMATCH', message, {});
      }
      text = result;
    }
  }

  reprepare(key: string, expected: string, text: string, ttlMs: number): Promise<boolean> {
    return this.#whileHolding(key, expected, async (found) => {
      // With another value it has another owner, and the first request must not win again.
      const isSame = await this.#areEqual(key, found.text, text);
      const next = newReservation(text, ttlMs, isSame ? found.request : undefined);
      return (await this.#reservations.replace(key, found, next)) || 'changed';
    });
  }

  rollback(key: string, expected: string): Promise<boolean> {
    return this.#whileHolding(
      key,
      expected,
      async (found) => (await this.#reservations.remove(key, found)) || 'changed',
    );
  }

  /** Two steps, because the keys may be in different slots. Between them the owner has both. */
  move(from: string, to: string, expected: string): Promise<boolean> {
    return this.#whileHolding(from, expected, async (found) => {
      if (from === to) return true;
      // The same for every attempt to move this reservation, so that a retry carries on.
      const mover = createHash('sha256').update(`${from}{}${found.request}`).digest('base64url');
      const next = newReservation(found.text, found.ttlMs, `move:${mover}`);
      if (!(await this.prepare(to, next, true))) return false;
      if (await this.#reservations.remove(from, found)) return true;
      await this.#reservations.remove(to, next);
      return 'changed';
    });
  }

  async #whileHolding(
    key: string,
    expected: string,
    write: (found: Reservation) => Promise<boolean | 'changed'>,
  ): Promise<boolean> {
    for (;;) {
      const found = await this.#reservations.read(key);
      if (!found || !(await this.#areEqual(key, found.text, expected))) return false;
      const result = await write(found);
      if (result !== 'changed') return result;
    }
  }

  async #areEqual(key: string, stored: string, text: string): Promise<boolean> {
    if (stored === text) return true;
    const value = await this.#payloads.decodeStored(key, stored);
    return isDeepStrictEqual(value, await this.#payloads.decode(text));
  }
}
