import { checkName, type DurableOptions, type SupportedClient, XRedisError } from '@x/redis-core';
import {
  type Bus,
  createBus,
  type DeadLetter,
  type DeadLetters,
  type Group,
  type GroupStats,
  type Topic,
} from '@x/redis-streams-bus';
import { readEach, take } from './collections';
import { type Discovery, partitionsOf } from './discovery';
import { History, isGrowing } from './history';
import { parseOrText, type Show } from './shown';
import type { DeadLetterView, Found, GroupView, Page, TopicRow, TopicView } from './views';

const MAX_SCHEDULES = 100;
const NEXT_DELAYED = 10;
const REMOVALS_AT_ONCE = 100;

const anyCodec = { stringify: JSON.stringify, parse: parseOrText };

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
    await (await this.group(topic, group)).stats();
    return (await this.#find(topic)).deadLetters(group);
  }

  async rows(): Promise<TopicRow[]> {
    return readEach<Found, TopicRow>(
      await this.#discovery.topics(),
      async (found) => {
        const { length, delayed, groups } = await this.#open(found).stats();
        const rows = groups.map((group) => this.#sample(found.name, group).row);
        return { ...found, length, delayed, groups: rows };
      },
      (found, error) => ({ ...found, length: 0, delayed: 0, groups: [], error }),
    );
  }

  async topic(name: string): Promise<TopicView> {
    const found = await this.#discovery.find('topic', name);
    const topic = this.#open(found);
    const payloadOf = (payload: unknown): string | undefined =>
      this.#show(payload, { kind: 'topic', name, field: 'payload' });
    const [{ length, delayed, groups }, schedules, next] = await Promise.all([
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
      length,
      delayed,
      groups: groups.map((group) => this.#sample(name, group)),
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
    return { ...this.#sample(topic, stats), consumers };
  }

  async deadLetters(topic: string, group: string, limit: number): Promise<Page<DeadLetterView>> {
    const letters = await this.lettersOf(topic, group);
    return take(letters.list(), limit, (letter) => this.#letterOf(topic, letter));
  }

  async deadLetter(topic: string, group: string, id: string): Promise<Page<DeadLetterView>> {
    const letter = await (await this.lettersOf(topic, group)).get(id);
    return { items: letter ? [this.#letterOf(topic, letter)] : [], hasMore: false };
  }

  async changeLetter(
    change: 'replay' | 'remove',
    topic: string,
    group: string,
    id: string,
  ): Promise<void> {
    if (await (await this.lettersOf(topic, group))[change](id)) return;
    throw new XRedisError('NOT_FOUND', `The group "${group}" has no dead letter "${id}".`);
  }

  /** Removes those that are dead now, and gives how many. */
  async removeAll(topic: string, group: string): Promise<number> {
    const letters = await this.lettersOf(topic, group);
    const ids: string[] = [];
    let count = 0;
    async function removeSome(): Promise<void> {
      const removed = await Promise.all(ids.splice(0).map((id) => letters.remove(id)));
      count += removed.filter(Boolean).length;
    }
    for await (const { id } of letters.list())
      if (ids.push(id) === REMOVALS_AT_ONCE) await removeSome();
    await removeSome();
    return count;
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

  #sample(topic: string, group: GroupStats): Omit<GroupView, 'consumers'> {
    const handled = group.read === undefined ? undefined : group.read - group.pending;
    const samples = this.#history.add([topic, group.name], { lag: group.lag, handled });
    return { row: { ...group, isGrowing: isGrowing(samples) }, samples };
  }

  #letterOf(name: string, letter: DeadLetter): DeadLetterView {
    const { id, key, attempts, publishedAt, failedAt } = letter;
    const show = (field: 'payload' | 'headers' | 'error', value: unknown): string | undefined =>
      this.#show(value, { kind: 'topic', name, field });
    const hasHeaders = Object.keys(letter.headers).length > 0;
    return {
      id,
      key,
      attempts,
      publishedAt,
      failedAt,
      payload: show('payload', letter.payload),
      headers: hasHeaders ? show('headers', letter.headers) : undefined,
      error: show('error', letter.error),
      stack: show('error', letter.stack),
      cause: show('error', letter.cause),
    };
  }
}
