import {
  Batcher,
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
import { busError, requestFailed } from '../errors';
import { replyKey } from '../keys';
import { bytesOf, type Router } from '../router';
import type { Partition } from '../store/partition';
import { type OutgoingRequest, type Reply, sendRequests, withDigest } from '../store/requests';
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
    const message = withDigest(this.#router.route(text, options, traced));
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
    const id = (await this.#batcher.add(request)) ?? request.message.id;
    this.#topic.trim?.(request.partition);
    const reply = await new Promise<Reply | 'lost'>((answer) => {
      this.#topic.bus.replyWaiters.watch(waiter, { request, id, answer, fail: waiter.fail });
    });
    return this.#resultOf(request, id, reply);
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
    if (reply.status === 'cancelled') throw requestFailed(details, 'was cancelled.');
    if (reply.status === 'failed')
      throw requestFailed(details, `was handled, but its ${reply.text}`);
    try {
      return reply.status === 'empty' ? undefined : this.#topic.results.decode(reply.text);
    } catch (cause) {
      throw undecodable(replyKey(partition.keys, group, message), cause);
    }
  }
}
