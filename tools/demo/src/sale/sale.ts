import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Client, Settings, Way } from '../shop/connect';
import { UNITS_PER_BUYER } from '../shop/scripted-shop';
import { createServices } from '../shop/services';
import { audit } from './audit';
import { Buyers, FAN, SKU, STOCK } from './buyers';
import { tryCheckouts } from './checkouts';
import { startTroubles } from './troubles';
import { startWorkers } from './workers';

const WAYS: Record<Way, string> = {
  careless: 'with no lock and no version check',
  locked: 'under the lock',
  scripted: `with one script and no lock, at most ${UNITS_PER_BUYER} to a buyer`,
};

interface Report {
  readonly salesPerSecond: number;
  readonly oversold: number;
  readonly isSound: boolean;
}

/** Runs the sale in each way, and prints them side by side. True if only the careless one went wrong. */
export async function compareWays(
  client: Client,
  settings: Settings,
  signal: AbortSignal,
): Promise<boolean> {
  const reports: [Way, Report][] = [];
  for (const way of Object.keys(WAYS) as Way[]) {
    const prefix = `${settings.prefix}${way}:`;
    reports.push([way, await flashSale(client, { ...settings, prefix }, way, signal)]);
  }
  const print = (way: string, rate: unknown, oversold: unknown): void =>
    console.log(way.padEnd(10) + String(rate).padStart(14) + String(oversold).padStart(16));
  console.log();
  print('', 'sales a second', 'units oversold');
  for (const [way, { salesPerSecond, oversold }] of reports)
    print(way, Math.round(salesPerSecond), oversold);
  console.log('The rates are those of the first half of each sale, before a worker is killed.');
  return reports.every(([way, { isSound }]) => isSound || way === 'careless');
}

/** Runs one flash sale, and prints how it goes. */
async function flashSale(
  client: Client,
  settings: Settings,
  way: Way,
  signal: AbortSignal,
): Promise<Report> {
  console.log(`\nFour processes sell ${STOCK} units, ${WAYS[way]}.`);
  console.log('  Starting them...');
  const workers = await startWorkers(settings, way);
  try {
    const buyers = new Buyers(workers.url, signal);
    await buyers.prepare();
    const startedAt = performance.now();
    let salesPerSecond = 0;
    await buyers.buy((count) => {
      if (count % (STOCK / 5) === 0) console.log(`  ${count} orders confirmed`);
      if (count !== STOCK / 2) return;
      salesPerSecond = (count * 1000) / (performance.now() - startedAt);
      if (way === 'careless') return;
      console.log('  SIGKILL to one worker');
      void workers.killOne();
    });
    const services = createServices(client, settings.prefix);
    const { sold, mostPerBuyer, ...faults } = await audit(services, buyers.orders, signal);
    const { oversold, lost, doubled, missingFromFeed } = faults;
    console.log(
      `  Redis has ${sold} sales: ${oversold} oversold, ${lost} lost, ${doubled} doubled. No buyer has over ${mostPerBuyer}.`,
    );
    console.log(
      `  A follower's feed has ${sold - missingFromFeed} of them. Buyers retried ${buyers.retries} requests.`,
    );
    const isWithinLimit = way !== 'scripted' || mostPerBuyer <= UNITS_PER_BUYER;
    // The script keeps its stock in a counter, to which a cancellation returns nothing.
    const hasCheckedOut =
      way !== 'locked' || (await tryCheckouts(buyers, services, workers, signal));
    const isSound =
      isWithinLimit && hasCheckedOut && Object.values(faults).every((count) => count === 0);
    return { salesPerSecond, oversold, isSound };
  } finally {
    await workers.stop();
  }
}

/** Keeps a stocked shop up until `signal` aborts. */
export async function keepServing(
  client: Client,
  settings: Settings,
  signal: AbortSignal,
): Promise<void> {
  const consolePath = `/console/${randomUUID()}`;
  const stopTroubles = await startTroubles(client, settings.prefix);
  const { url, stop } = await startWorkers({ ...settings, consolePath }, 'locked');
  try {
    await new Buyers(url, signal).prepare();
    console.log(`
The console is at ${url}${consolePath}, with a few troubles to mend. Search it for 1003.
The shop is at ${url}, until Ctrl-C. Try:
  curl ${url}/products/${SKU}
  curl ${url}/products/${SKU}/orders -H 'Idempotency-Key: 1' -d '{"buyer":"buyer-1"}'
  curl ${url}/products/${SKU}/reviews -H 'Idempotency-Key: 1' -d '{"author":"buyer-1","stars":5}'
  curl ${url}/ranking
  curl ${url}/users/${FAN}/feed
  curl -X PUT ${url}/users/${FAN} -H 'Idempotency-Key: 2'`);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await Promise.all([stop(), stopTroubles()]);
  }
}
