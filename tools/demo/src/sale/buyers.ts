import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Order } from '../shop/product';

export const SKU = 'teapot';
export const STOCK = 500;
/** Follows every buyer. */
export const FAN = 'fan';

const BUYERS: readonly string[] = Array.from({ length: 32 }, (_, n) => `buyer-${n + 1}`);
const MAX_ATTEMPTS = 10;
/** A connection that was on its way to a killed worker is never answered. */
const TIMEOUT_MS = 3000;

/** The shop's customers. They repeat a failed request with the same Idempotency-Key. */
export class Buyers {
  /** The orders that the shop confirmed. */
  readonly orders: Order[] = [];
  retries = 0;
  readonly #url: string;
  readonly #signal: AbortSignal;

  constructor(url: string, signal: AbortSignal) {
    this.#url = url;
    this.#signal = signal;
  }

  async prepare(): Promise<void> {
    await this.send('PUT', `/products/${SKU}`, { title: 'Teapot', cents: 1950, stock: STOCK });
    await Promise.all([FAN, ...BUYERS].map((name) => this.send('PUT', `/users/${name}`)));
    await Promise.all(BUYERS.map((name) => this.send('PUT', `/users/${FAN}/following/${name}`)));
  }

  /** All buy until it is sold out, or they have reached their limit. */
  async buy(onOrder: (count: number) => void): Promise<void> {
    const keepBuying = async (buyer: string): Promise<void> => {
      for (;;) {
        const order = await this.send<Order>('POST', `/products/${SKU}/orders`, { buyer });
        if (!order) return;
        onOrder(this.orders.push(order));
      }
    };
    await Promise.all(BUYERS.map(keepBuying));
  }

  /** Gives nothing for 410, sold out, and for 403, over the buyer's limit. */
  async send<Answer>(method: string, path: string, json: object = {}): Promise<Answer | undefined> {
    const [body, headers] = [JSON.stringify(json), { 'Idempotency-Key': randomUUID() }];
    // With `fetch` the buyers would be slower than the shop, and would seldom race.
    const ask = async (): Promise<[number, string]> => {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const sent = request(this.#url + path, { method, headers, signal }).end(body);
      // Once the response has begun, a failure comes through its stream too.
      sent.on('error', () => undefined);
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return [response.statusCode as number, await textOf(response)];
    };
    for (let attempt = 1; ; attempt++, this.retries++) {
      this.#signal.throwIfAborted();
      const [status, text] = await ask().catch((error: unknown): [number, string] => [
        503,
        String(error),
      ]);
      if (status < 300) return JSON.parse(text);
      if (status === 410 || status === 403) return undefined;
      if (status !== 503 || attempt === MAX_ATTEMPTS)
        throw new Error(`${method} ${path}: ${status} ${text}`);
      await sleep(50 * attempt);
    }
  }
}
