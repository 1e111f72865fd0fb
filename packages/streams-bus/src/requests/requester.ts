import {
  Batcher,
  backoffMs,
  checkDuration,
  checkKnownOptions,
  checkSignal,
  MAX_TIMER_MS,
  type OptionNames,
  onAbort,
  startTimer,
  type Traced,
  undecodable,
} from '@x/redis-core';
import type { TopicContext } from '../context';
import { busError, isXRedisError, requestFailed } from '../errors';
import { replyKey } from '../keys';
import { bytesOf, type Router } from '../router';
import type { Partition } from '../store/partition';
import {
  collectReply,
  type OutgoingRequest,
  parseReply,
  type Reply,
  sendRequests,
} from '../store/requests';
import { REQUEST_AGAIN } from '../store/scripts';
import type { RequestOptions } from '../types';
import type { ReplyWaiter } from './reply-waiters';

const REQUEST_OPTIONS: OptionNames<RequestOptions> = {
  key: true,
  headers: true,
  requestId: true,
  timeoutMs: true,
  signal: true,
};

const MAX_BATCH_REQUESTS = 32;
/** A notice can be lost, so a caller also asks. It asks more often while none can arrive. */
const POLL = { firstMs: 250, maxMs: 1000 } as const;
const POLL_UNLESS_LISTENING = { firstMs: 10, maxMs: 250 } as const;

/** Sends a topic's requests in batches, and waits for their replies. */
export class Requester {
  readonly #topic: TopicContext;
  readonly #router: Router;
  readonly #batcher: Batcher<OutgoingRequest, string | undefined>;

  constructor(topic: TopicContext, router: Router) {
    this.#topic = topic;
    this.#router = router;
    this.#batcher = new Batcher<OutgoingRequest, string | undefined>(topic.bus.redis, {
      groupOf: ({ partition, group }) => `${partition.index} ${group}`,
      bytesOf: ({ message }) => bytesOf(message),
      maxItems: MAX_BATCH_REQUESTS,
      isStaggered: true,
      send: (requests) => sendRequests(requests, this.#topic.dedupeMs),
    });
  }

  async request(
    traced: Traced | undefined,
    group: string,
    payload: unknown,
    options: RequestOptions = {},
  ): Promise<unknown> {
    const { bus, name, partitions, payloads } = this.#topic;
    checkKnownOptions('request', options, REQUEST_OPTIONS);
    const timeoutMs = checkDuration('timeoutMs', options.timeoutMs ?? 30_000, {
      min: 1,
      max: MAX_TIMER_MS,
    });
    const encoded = payloads.encode('payload', payload);
    const text = typeof encoded === 'string' ? encoded : await encoded;
    const message = this.#router.route(text, options, traced);
    const partition = partitions[message.partition] as Partition;
    const signal = checkSignal(options.signal);
    bus.lifecycle.assertOpen();

    return new Promise((resolve, reject) => {
      const settleWith =
        (settle: (value: unknown) => void) =>
        (value: unknown): void => {
          clearTimeout(timeout);
          stopListening?.();
          bus.replyWaiters.end(waiter);
          settle(value);
        };
      const fail = settleWith(reject);
      const waiter = bus.replyWaiters.add(fail);
      const stopListening = signal && onAbort(signal, () => fail(signal.reason));
      const timeout = startTimer(timeoutMs, () => {
        const text = `Group "${group}" of "${name}" gave no reply within ${timeoutMs} ms. ${REQUEST_AGAIN}`;
        fail(busError('OUTCOME_UNKNOWN', text, {}));
      });
      const request = { partition, group, message, waiter: waiter.address, timeoutMs };
      this.#exchange(request, waiter).then(settleWith(resolve), fail);
    });
  }

  async #exchange(request: OutgoingRequest, waiter: ReplyWaiter): Promise<unknown> {
    const { redis, replyWaiters } = this.#topic.bus;
    const firstId = await this.#batcher.add(request);
    const id = firstId ?? request.message.id;
    this.#topic.trim?.(request.partition);
    // A repeat may have its reply already.
    if (firstId) waiter.wakeup.wake();
    for (let polls = 0; ; polls++) {
      await waiter.wakeup.sleep(
        backoffMs(polls, replyWaiters.isListening ? POLL : POLL_UNLESS_LISTENING),
      );
      if (waiter.isEnded) return undefined;
      // With `durability`, a reply counts only once the script that reads it has been confirmed.
      const { notice } = waiter;
      const reply =
        notice && !redis.mayWait(request.partition.stream)
          ? parseReply(notice)
          : await collect(request, id);
      if (reply !== 'waiting') return this.#resultOf(request, id, reply);
    }
  }

  #resultOf(
    { partition, group, message }: OutgoingRequest,
    id: string,
    reply: Reply | 'lost',
  ): unknown {
    const details = { topic: this.#topic.name, group, id };
    if (reply === 'lost') {
      const text = `Redis no longer has request ${id} to "${details.topic}", as after a failover. ${REQUEST_AGAIN}`;
      throw busError('OUTCOME_UNKNOWN', text, {});
    }
    if (reply.status === 'dead') throw requestFailed(details, `is a dead letter: ${reply.text}`);
    if (reply.status === 'failed')
      throw requestFailed(details, `was handled, but its ${reply.text}`);
    try {
      return reply.status === 'empty' ? undefined : this.#topic.results.decode(reply.text);
    } catch (cause) {
      throw undecodable(replyKey(partition.keys, group, message), cause);
    }
  }
}

/** The request is in the stream, so an outage is no answer to it. Only its timeout ends the wait. */
async function collect(request: OutgoingRequest, id: string): Promise<Reply | 'waiting' | 'lost'> {
  try {
    return await collectReply(request, id);
  } catch (error) {
    if (isXRedisError(error, 'UNAVAILABLE') || isXRedisError(error, 'OUTCOME_UNKNOWN'))
      return 'waiting';
    throw error;
  }
}
