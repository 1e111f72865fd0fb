import { setTimeout as sleep } from 'node:timers/promises';
import { type ConsoleHandler, createConsole } from '@x/redis-console';
import { createBus } from '@x/redis-streams-bus';
import type { Bench, Figures, Suite } from '../../bench';
import { message } from '../streams-bus/contenders';

const TOPICS = 1000;
const DEAD_LETTERS = 1_000_000;
const POLLS = 5;
const POLL_MS = 2000;

/** What each page asks for. */
const PAGES: Record<string, string[]> = {
  overview: ['read=overview'],
  topics: ['read=topics'],
  'a group and its dead letters': ['group', 'messages&state=dead'].map(
    (read) => `read=${read}&topic=0&group=billing`,
  ),
};

async function fill(bench: Bench): Promise<void> {
  const bus = createBus(await bench.connect(), { onError: () => undefined });
  const refusal = new Error('The card was declined');
  const refuse = (): Promise<never> => Promise.reject(refusal);
  for (let name = 1; name < TOPICS; name++)
    await (await bus.topic(name).subscribe('billing', refuse)).close();
  const topic = bus.topic(0);
  await topic.subscribe('billing', refuse, { maxAttempts: 1, concurrency: 500 });
  for (let count = 0; count < DEAD_LETTERS; count += 10_000)
    await topic.publishMany(Array.from({ length: 10_000 }, (_, n) => message(n)));
  while ((await topic.group('billing').stats()).deadLetters < DEAD_LETTERS) await sleep(200);
  await bus.close();
}

async function msToAnswer(handler: ConsoleHandler, queries: readonly string[]): Promise<number> {
  const startedAt = performance.now();
  for (const query of queries) {
    const headers = { 'X-Redis-Console': '1' };
    const response = await handler.fetch(new Request(`http://localhost/?${query}`, { headers }));
    const text = await response.text();
    if (!response.ok) throw new Error(text);
  }
  return performance.now() - startedAt;
}

/** Tabs that were opened at different moments poll a new console. */
async function look(bench: Bench, queries: readonly string[], tabs: number): Promise<Figures> {
  await using handler = createConsole(await bench.connect(), { authorize: () => true });
  const firstMs = await msToAnswer(handler, queries);
  await bench.server.send('CONFIG', 'RESETSTAT');
  let slowestMs = 0;
  async function poll(tab: number): Promise<void> {
    for (let n = 0; n < POLLS; n++) {
      await sleep(n === 0 ? (POLL_MS * (tab + 1)) / tabs : POLL_MS);
      slowestMs = Math.max(await msToAnswer(handler, queries), slowestMs);
    }
  }
  await Promise.all(Array.from({ length: tabs }, (_, tab) => poll(tab)));
  return {
    'scripts in 10 s': await bench.callsOf('evalsha'),
    'first answer, ms': firstMs,
    'slowest later answer, ms': slowestMs,
  };
}

export const suite: Suite = {
  async 'a thousand topics and a million dead letters'(bench) {
    await fill(bench);
    const rows = new Map<string, Figures>();
    for (const [page, queries] of Object.entries(PAGES)) {
      rows.set(`${page}, one tab`, await look(bench, queries, 1));
      rows.set(`${page}, ten tabs`, await look(bench, queries, 10));
    }
    bench.print(rows, { hasRatios: false });
  },
};
