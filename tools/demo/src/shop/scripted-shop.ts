import { createScripts, type Scripts, type SupportedClient } from '@x/redis-lua';
import { HTTPException } from 'hono/http-exception';
import type { Order } from './product';
import type { Services } from './services';
import { Shop } from './shop';

export const UNITS_PER_BUYER = 16;

/** A request that has its unit gets the same order id again, so the script is safe to send twice. */
const RESERVE = `
local sale = KEYS[1]
local request, buyer, orderId = 'request:' .. ARGV[1], 'buyer:' .. ARGV[2], ARGV[3]
local stock, unitsPerBuyer = tonumber(ARGV[4]), tonumber(ARGV[5])

local earlier, sold, bought = unpack(redis.call('HMGET', sale, request, 'sold', buyer))
if earlier then return tonumber(earlier) end
sold, bought = tonumber(sold or 0), tonumber(bought or 0)
if sold >= stock then return 'sold out' end
if bought >= unitsPerBuyer then return 'over the limit' end
redis.call('HSET', sale, request, orderId, 'sold', sold + 1, buyer, bought + 1)
return tonumber(orderId)`;

interface Replies {
  reserve: number | 'sold out' | 'over the limit';
}

/** One script checks the stock and the buyer's limit, and takes a unit. Nobody waits for a lock. */
export class ScriptedShop extends Shop {
  readonly #scripts: Scripts<Replies>;
  readonly #prefix: string;

  constructor(services: Services, client: SupportedClient, prefix: string) {
    super(services);
    this.#scripts = createScripts<Replies>(client, { reserve: { lua: RESERVE, idempotent: true } });
    this.#prefix = prefix;
  }

  /** After a crash between the two writes, the unit stays reserved until its buyer repeats the request. */
  override async buy(
    sku: string,
    order: Omit<Order, 'orderId'>,
    requestId: string,
  ): Promise<Order | undefined> {
    const { ids, productEvents } = this.services;
    const stock = (await this.listing(sku))?.stock ?? 0;
    const orderId = await this.#scripts.run('reserve', {
      keys: [`${this.#prefix}sale:${sku}`],
      args: [requestId, order.buyer, await ids.next('order'), stock, UNITS_PER_BUYER],
    });
    if (orderId === 'sold out') return undefined;
    if (orderId === 'over the limit')
      throw new HTTPException(403, { message: `A buyer may have ${UNITS_PER_BUYER} units` });
    const data = { ...order, orderId };
    await productEvents.append(sku, [{ type: 'Sold', data, metadata: { requestId } }], {
      expectedVersion: 'any',
      requestId,
    });
    return data;
  }
}
