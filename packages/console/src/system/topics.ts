import { checkName, type DurableOptions, type SupportedClient } from '@x/redis-core';
import {
  type Bus,
  createBus,
  type DeadLetters,
  type Group,
  type GroupStats,
  type KeyStats,
  type MessageStatus,
  type Topic,
} from '@x/redis-streams-bus';
import { isXRedisError } from '../errors';
import type { Paused, Resumed } from './calls';
import { readEach, take } from './collections';
import { type Discovery, partitionsOf } from './discovery';
import { parseOrText } from './exact-json';
import { History, trendOf } from './history';
import type { Show } from './shown';
import type { Found, GroupView, Page, TopicRow, TopicView } from './views';

const MAX_SCHEDULES = 100;
const NEXT_DELAYED = 10;
const MAX_KEYS_SEEN = 10_000;
const LONGEST_QUEUES = 10;

const anyCodec = { stringify: JSON.stringify, parse: parseOrText };

/** What a message's errors may quote, or nothing if that is gone. */
export function valuesOf(message: MessageStatus | undefined): unknown {
  if (message?.payload === undefined) return undefined;
  return [message.payload, message.headers, message.progress];
}

/** The topics under the prefix, through the bus's public calls. */
export class Topics {
  readonly #bus: Bus;
  readonly #discovery: Discovery;
  readonly #show: Show;
  readonly #history = new History();

  constructor(client: SupportedClient, options: DurableOptions, discovery: Discovery, show: Show) {
    this.#bus = createBus(client, options);
    this.#discovery = discovery;
    this.#show = show;
  }

  async group(topic: string, group: string): Promise<Group> {
    return (await this.#find(topic)).group(checkName('group', group));
  }

  /** The bus would take a misspelt group for one with no dead letters. */
  async lettersOf(topic: string, group: string): Promise<DeadLetters> {
    await (await this.group(topic, group)).consumers();
    return (await this.#find(topic)).deadLetters(group);
  }

  async rows(): Promise<TopicRow[]> {
    return readEach<Found, TopicRow>(
      await this.#discovery.topics(),
      async (found) => {
        const stats = await this.#open(found).stats();
        const views = await Promise.all(stats.groups.map((each) => this.#sample(found.name, each)));
        return { ...found, ...stats, groups: views.map(({ row }) => row) };
      },
      (found, error) => ({ ...found, length: 0, delayed: 0, overdueMs: 0, groups: [], error }),
    );
  }

  async topic(name: string): Promise<TopicView> {
    const found = await this.#discovery.find('topic', name);
    const topic = this.#open(found);
    const payloadOf = (payload: unknown): string | undefined =>
      this.#show.value(payload, { kind: 'topic', name }, 'payload');
    const [stats, schedules, next] = await Promise.all([
      topic.stats(),
      topic.schedules(),
      topic.delayed({ limit: NEXT_DELAYED }),
    ]);
    const items = schedules
      .slice(0, MAX_SCHEDULES)
      .map(({ payload, rawPayload: _raw, headers: _headers, ...rest }) => ({
        ...rest,
        payload: payloadOf(payload),
      }));
    return {
      ...found,
      ...stats,
      groups: await Promise.all(stats.groups.map((group) => this.#sample(name, group))),
      schedules: { items, hasMore: schedules.length > MAX_SCHEDULES },
      nextDelayed: next.map(({ id, key, dueAt, payload }) => ({
        id,
        key,
        dueAt,
        payload: payloadOf(payload),
      })),
    };
  }

  async groupView(topic: string, name: string): Promise<GroupView> {
    const group = await this.group(topic, name);
    const [stats, consumers] = await Promise.all([group.stats(), group.consumers()]);
    return { ...(await this.#sample(topic, stats)), consumers };
  }

  /** With `timeoutMs`, it names the consumers that have not confirmed the pause by then. */
  async pause(topic: string, name: string, timeoutMs: number | undefined): Promise<Paused> {
    const group = await this.group(topic, name);
    try {
      await group.pause({ timeoutMs });
      return { waitingFor: [] };
    } catch (error) {
      if (timeoutMs === undefined || !isXRedisError(error, 'OUTCOME_UNKNOWN') || error.cause)
        throw error;
      const consumers = await group.consumers().catch(() => []);
      const waitingFor = consumers.flatMap((each) => (each.hasHeard ? [] : each.name));
      if (waitingFor.length === 0) throw error;
      return { waitingFor };
    }
  }

  /** The consumers are counted first, so that a failure to do so cannot hide a change. */
  async resume(topic: string, name: string): Promise<Resumed> {
    const group = await this.group(topic, name);
    const consumers = await group.consumers();
    await group.resume();
    return { processes: consumers.length };
  }

  async longestQueues(topic: string, group: string): Promise<Page<KeyStats> & { seen: number }> {
    const keys = (await this.group(topic, group)).keys();
    const { items, hasMore } = await take(keys, MAX_KEYS_SEEN, (key) => key);
    const distinct = [...new Map(items.map((each) => [each.key, each])).values()];
    const queued = distinct.filter(({ waiting, retrying }) => waiting + retrying > 0);
    queued.sort((a, b) => b.waiting + b.retrying - a.waiting - a.retrying);
    return { items: queued.slice(0, LONGEST_QUEUES), hasMore, seen: distinct.length };
  }

  close(): Promise<void> {
    return this.#bus.close({ drainMs: 0 });
  }

  async #find(name: string): Promise<Topic> {
    return this.#open(await this.#discovery.find('topic', name));
  }

  #open(found: Found): Topic {
    return this.#bus.topic(found.name, { partitions: partitionsOf(found), codec: anyCodec });
  }

  async #sample(name: string, stats: GroupStats): Promise<Omit<GroupView, 'consumers'>> {
    const { lag, read, pending } = stats;
    const samples = this.#history.add([name, stats.name], { lag, handled: read - pending });
    let { failure } = stats;
    if (failure) {
      const { id, publishedAt } = failure;
      const show = await this.#show.errors({ kind: 'topic', name }, async () => {
        const group = await this.group(name, stats.name);
        return valuesOf(await group.message(id, { publishedAt }));
      });
      failure = { ...failure, error: show(failure.error) ?? '' };
    }
    return { row: { ...stats, failure, ...trendOf(samples) }, samples };
  }
}
