import { type Connection, classify, fieldsOf, messageOf } from '@x/redis-core';
import { type ProbeNames, type Probes, probe } from './probes';
import { refusalOf } from './refusals';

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
export interface Facts extends Probes {
  /** INFO's fields, and CLUSTER INFO's. */
  readonly info: Readonly<Record<string, string | undefined>>;
  readonly config: Readonly<Partial<Record<Setting, string | undefined>>>;
  /** The quickest of a few round trips. */
  readonly latencyMs: number | undefined;
  /** How far the server's clock is surely ahead of ours, or behind if negative. */
  readonly skewMs: number | undefined;
}

const ROUND_TRIPS = 5;

function unlessRefused<Reply>(
  connection: Connection,
  ...command: string[]
): Promise<Reply | undefined> {
  return (connection.send(command) as Promise<Reply>).catch((error) => void refusalOf(error));
}

function explainClosing(error: unknown): never {
  if (classify(error) !== 'no-reply') throw error;
  throw new Error(
    `It closed the connection on INFO, as twemproxy does. Check the servers behind a proxy one by one (${messageOf(error)})`,
  );
}

async function timing(connection: Connection): Promise<Pick<Facts, 'latencyMs' | 'skewMs'>> {
  let best: Pick<Facts, 'latencyMs' | 'skewMs'> = { latencyMs: undefined, skewMs: undefined };
  for (let trip = 0; trip < ROUND_TRIPS; trip++) {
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

/** It changes no data. */
export async function gatherFacts(connection: Connection, names: ProbeNames): Promise<Facts> {
  const setting = async (name: Setting): Promise<[Setting, string | undefined]> => {
    const reply = await unlessRefused<string[] | Record<string, string>>(
      connection,
      'CONFIG',
      'GET',
      name,
    );
    return [name, Array.isArray(reply) ? reply[1] : reply?.[name]];
  };
  const info = fieldsOf(await unlessRefused(connection, 'INFO').catch(explainClosing));
  const settings = await Promise.all(SETTINGS.map(setting));
  if (info.cluster_enabled === '1')
    Object.assign(info, fieldsOf(await unlessRefused(connection, 'CLUSTER', 'INFO')));
  return {
    info,
    config: Object.fromEntries(settings),
    ...(await timing(connection)),
    ...(await probe(connection, names)),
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
