import { setTimeout as sleep } from 'node:timers/promises';
import { type Bus, createBus, type SubscribeOptions, type Topic } from '@x/redis-streams-bus';
import { deferred, serve, until } from '@x/testkit/worker';
import { connectTo, type Endpoint } from '../../clients';
import { heapUsed } from '../../measure';
import { message, type Payload } from './contenders';

const HANDLER_MS = 10;

let bus: Bus;
let topic: Topic<Payload>;

const messages = (count: number): Payload[] => Array.from({ length: count }, (_, n) => message(n));

const api = serve({
  async open(endpoint: Endpoint, name: string): Promise<void> {
    bus = createBus((await connectTo(endpoint)).client);
    topic = bus.topic(name);
  },
  heapUsed,

  async fill(count: number, keys: number): Promise<void> {
    await topic.publishMany(messages(count), ({ n }) => ({ key: n % keys }));
  },

  async consume(options: SubscribeOptions, isSlow: boolean): Promise<void> {
    await topic.subscribe('group', () => isSlow && sleep(HANDLER_MS), options);
  },

  async untilRead(count: number): Promise<void> {
    await until(async () => (await topic.group('group').stats()).read >= count, 60_000);
  },

  /** Messages a second that the group finishes, over all its consumers. */
  async rate(ms: number): Promise<number> {
    const group = topic.group('group');
    await group.resume();
    const [{ done }, startedAt] = [await group.stats(), performance.now()];
    await sleep(ms);
    const count = (await group.stats()).done - done;
    const rate = (count * 1000) / (performance.now() - startedAt);
    await group.pause();
    return rate;
  },

  /** How long one message waits behind another key's backlog, and how many handlers start meanwhile. */
  async waitBehind(
    backlog: number,
    isConsumedMeanwhile: boolean,
  ): Promise<{ ms: number; turns: number }> {
    const started = deferred<number>();
    let turns = 0;
    const subscribe = (): ReturnType<typeof topic.subscribe> =>
      topic.subscribe('group', ({ key }) => {
        if (key === 'other') return started.resolve(turns);
        turns++;
        return sleep(HANDLER_MS);
      });
    const early = isConsumedMeanwhile ? await subscribe() : undefined;
    await topic.publishMany(messages(backlog), { key: 'import' });
    const [sentAt, turnsBefore] = [performance.now(), turns];
    await topic.publish(message(0), { key: 'other' });
    const subscription = early ?? (await subscribe());
    const figures = {
      turns: (await started.promise) - turnsBefore,
      ms: performance.now() - sentAt,
    };
    await subscription.close();
    return figures;
  },

  /** On a topic with retention that has had a large message. Each has its own view, as a process would. */
  async idle(groups: number, consumers: number): Promise<void> {
    await topic.publish({ n: 0, text: 'x'.repeat(100_000) });
    for (let n = 0; n < groups * consumers; n++) {
      await bus
        .topic(topic.name, { retention: { acked: true } })
        .subscribe(n % groups, () => undefined);
    }
  },
});

export type SchedulingWorker = typeof api;
