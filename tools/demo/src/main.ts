import { randomUUID } from 'node:crypto';
import { parseArgs } from 'node:util';
import { diagnose } from '@x/redis-doctor';
import { Deployment } from '@x/testkit';
import { compareWays, keepServing } from './sale/sale';
import { type Client, connect, type Settings } from './shop/connect';

function refuse(reason: string): never {
  console.error(reason);
  process.exit(2);
}

function parseFlags(): { url?: string | undefined; serve: boolean; cluster: boolean } {
  const flag = { type: 'boolean', default: false } as const;
  try {
    return parseArgs({ options: { url: { type: 'string' }, serve: flag, cluster: flag } }).values;
  } catch {
    return refuse('Usage: npm run demo -- [--serve] [--cluster] [--url redis://host:port]');
  }
}

async function removeKeys(client: Client, prefix: string): Promise<void> {
  const nodes =
    'masters' in client
      ? await Promise.all(client.masters.map((node) => client.nodeClient(node)))
      : [client];
  for (const node of nodes) {
    for await (const keys of node.scanIterator({ MATCH: `${prefix}*`, COUNT: 1000 })) {
      await Promise.all(keys.map((key) => node.unlink(key)));
    }
  }
}

const values = parseFlags();
const config = ['appendonly yes'];
if (!values.url) console.log('Starting Redis, and fetching it first if this machine has none...');
const own = values.url
  ? undefined
  : await Deployment.start(values.cluster ? 'cluster' : 'single', { config });
const prefix = `x-redis-demo:${randomUUID()}:`;
const settings: Settings = {
  url: values.url || (own as Deployment).primary.url,
  isCluster: values.cluster,
  prefix,
};
const unreachable = (error: Error): never =>
  refuse(`Cannot reach Redis: ${error.message || error}`);
const client = await connect(settings, unreachable).catch(unreachable);
const interrupt = new AbortController();
const { signal } = interrupt;
process.on('SIGINT', () => interrupt.abort());

try {
  const { findings } = await diagnose(client, {
    uses: ['eventstore', 'lock', 'lua', 'streams-bus', 'workflow'],
    prefix,
  });
  const concerns = new Set(
    findings.filter(({ level }) => level !== 'ok').map(({ id, level }) => `${id} (${level})`),
  );
  console.log(
    `Before real orders, the doctor would look at: ${[...concerns].join(', ') || 'nothing'}.`,
  );
  if (values.serve) {
    await keepServing(client, settings, signal);
  } else {
    process.exitCode = (await compareWays(client, settings, signal)) ? 0 : 1;
  }
} catch (error) {
  if (!signal.aborted) throw error;
  process.exitCode = 130;
} finally {
  await removeKeys(client, prefix);
  await client.close();
  await own?.stop();
}
// node:cluster never closes its port if a worker is killed while a connection is on its way to it.
process.exit();
