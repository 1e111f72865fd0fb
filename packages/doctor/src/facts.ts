import { type Connection, classify, messageOf } from '@x/redis-core';

const SETTINGS = [
  'save',
  'appendfsync',
  'stop-writes-on-bgsave-error',
  'no-appendfsync-on-rewrite',
  'aof-load-truncated',
  'min-replicas-to-write',
] as const;

export type Setting = (typeof SETTINGS)[number];

/** What one server said. Whatever it refused to say is absent. */
export interface Facts {
  /** INFO's fields, and CLUSTER INFO's. */
  readonly info: Readonly<Record<string, string | undefined>>;
  readonly config: Readonly<Partial<Record<Setting, string | undefined>>>;
  /** The quickest of a few round trips. */
  readonly latencyMs: number | undefined;
  /** How far the server's clock is surely ahead of ours, or behind if negative. */
  readonly skewMs: number | undefined;
  /** Why scripts are refused. */
  readonly scriptRefusal: string | undefined;
  readonly pubSubRefusal: string | undefined;
}

const PROBES = 5;
/** Redis 6 has no way to ask, short of publishing. */
const MAY_PUBLISH =
  "return (not redis.acl_check_cmd or redis.acl_check_cmd('PUBLISH', ARGV[1], '')) and 1 or 0";

/** What a server says to nearly everything for a while, whatever its settings. */
const OUT_OF_SERVICE = /^(BUSY|LOADING|MASTERDOWN) /;

/** A refusal is a fact about the server. No service, or a broken connection, ends the checks. */
function refusalOf(error: unknown): string {
  if (classify(error) === 'no-reply' || OUT_OF_SERVICE.test(messageOf(error))) throw error;
  return messageOf(error);
}

function unlessRefused<Reply>(
  connection: Connection,
  ...command: string[]
): Promise<Reply | undefined> {
  return (connection.send(command) as Promise<Reply>).catch((error) => void refusalOf(error));
}

function fieldsOf(text: unknown): Record<string, string> {
  const lines = String(text ?? '').matchAll(/^([\w.]+):(.*?)\r?$/gm);
  return Object.fromEntries(Array.from(lines, ([, name, value]) => [name, value]));
}

async function timing(connection: Connection): Promise<Pick<Facts, 'latencyMs' | 'skewMs'>> {
  let best: Pick<Facts, 'latencyMs' | 'skewMs'> = { latencyMs: undefined, skewMs: undefined };
  for (let probe = 0; probe < PROBES; probe++) {
    const [before, sentAt] = [Date.now(), performance.now()];
    // A refusal takes a round trip too.
    const time = await unlessRefused<[string, string]>(connection, 'TIME');
    const [after, latencyMs] = [Date.now() + 1, performance.now() - sentAt];
    const serverMs = time && Number(time[0]) * 1000 + Number(time[1]) / 1000;
    const skewMs = serverMs && Math.max(serverMs - after, 0) + Math.min(serverMs - before, 0);
    if (latencyMs < (best.latencyMs ?? Infinity)) best = { latencyMs, skewMs };
  }
  return best;
}

async function scriptRefusalOf(connection: Connection): Promise<string | undefined> {
  const attempt = (...command: string[]): Promise<string | undefined> =>
    connection.send(command).then(
      () => undefined,
      (error) => (classify(error) === 'no-script' ? undefined : refusalOf(error)),
    );
  return (await attempt('EVAL', 'return 1', '0')) ?? attempt('EVALSHA', '0'.repeat(40), '0');
}

async function pubSubRefusalOf(
  connection: Connection,
  channels: readonly string[],
): Promise<string | undefined> {
  for (const channel of channels) {
    const mayPublish = await unlessRefused(connection, 'EVAL', MAY_PUBLISH, '0', channel);
    if (mayPublish === 0) return `This user may not publish on "${channel}"`;
  }
  // Last, because a RESP2 connection that has subscribed can do little else.
  const subscriptions = channels.map((channel) =>
    connection.subscribe(channel, () => undefined, false),
  );
  return Promise.all(subscriptions).then(() => undefined, refusalOf);
}

/** Only reads. */
export async function gatherFacts(
  connection: Connection,
  channels: readonly string[],
): Promise<Facts> {
  const setting = async (name: Setting): Promise<[Setting, string | undefined]> => {
    const reply = await unlessRefused<string[] | Record<string, string>>(
      connection,
      'CONFIG',
      'GET',
      name,
    );
    return [name, Array.isArray(reply) ? reply[1] : reply?.[name]];
  };
  const [text, settings] = await Promise.all([
    unlessRefused(connection, 'INFO'),
    Promise.all(SETTINGS.map(setting)),
  ]);
  const info = fieldsOf(text);
  if (info.cluster_enabled === '1')
    Object.assign(info, fieldsOf(await unlessRefused(connection, 'CLUSTER', 'INFO')));
  return {
    info,
    config: Object.fromEntries(settings),
    ...(await timing(connection)),
    scriptRefusal: await scriptRefusalOf(connection),
    pubSubRefusal: await pubSubRefusalOf(connection, channels),
  };
}

export interface Replica {
  readonly host: string;
  readonly port: number;
  readonly isOnline: boolean;
  /** Seconds since it last acknowledged. */
  readonly lag: number;
}

export function replicasOf({ info }: Facts): Replica[] {
  return Array.from({ length: Number(info.connected_slaves ?? 0) }, (_, n) => {
    const fields = new URLSearchParams(info[`slave${n}`]?.replaceAll(',', '&'));
    return {
      host: fields.get('ip') ?? '',
      port: Number(fields.get('port')),
      isOnline: fields.get('state') === 'online',
      lag: Number(fields.get('lag')),
    };
  });
}
