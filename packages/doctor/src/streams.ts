import { type Connection, Redis, type SupportedClient, withDeadline } from '@x/redis-core';
import { withConnection } from './with-connection';

export interface GroupReport {
  readonly name: string;
  /** Absent when the server cannot tell, as before Redis 7. */
  readonly lag: number | undefined;
  readonly pending: number;
  /** Since the oldest pending entry was added to the stream. */
  readonly oldestPendingAgeMs: number | undefined;
}

export interface StreamReport {
  readonly key: string;
  readonly length: number;
  readonly groups: readonly GroupReport[];
}

type Ask = <Reply>(...command: string[]) => Promise<Reply>;

async function groupReport(ask: Ask, key: string, fields: unknown[]): Promise<GroupReport> {
  const field = (name: string): unknown =>
    fields.find((_, n) => n % 2 === 1 && fields[n - 1] === name);
  const name = String(field('name'));
  const [[pending, oldest], [seconds, micros]] = await Promise.all([
    ask<[number, string | null]>('XPENDING', key, name),
    ask<[string, string]>('TIME'),
  ]);
  const nowMs = Number(seconds) * 1000 + Math.floor(Number(micros) / 1000);
  return {
    name,
    lag: (field('lag') as number | null) ?? undefined,
    pending,
    oldestPendingAgeMs: oldest ? Math.max(nowMs - Number.parseInt(oldest, 10), 0) : undefined,
  };
}

async function streamReport(ask: Ask, key: string): Promise<StreamReport[]> {
  try {
    const [length, groups] = await Promise.all([
      ask<number>('XLEN', key),
      ask<unknown[][]>('XINFO', 'GROUPS', key),
    ]);
    return [
      { key, length, groups: await Promise.all(groups.map((each) => groupReport(ask, key, each))) },
    ];
  } catch (error) {
    // It was removed or moved since the scan saw it.
    if (/^Error: (ERR no such key|NOGROUP|MOVED|ASK)/.test(String(error))) return [];
    throw error;
  }
}

/** The streams whose keys match a glob, on every primary. The client must speak RESP2. */
export async function listStreams(
  client: SupportedClient,
  pattern: string,
  commandTimeoutMs: number,
): Promise<StreamReport[]> {
  const reports = new Map<string, StreamReport>();

  async function scan(connection: Connection): Promise<void> {
    const ask: Ask = (...command) =>
      withDeadline(
        connection.send(command),
        commandTimeoutMs,
        connection.address,
      ) as Promise<never>;
    let cursor = '0';
    do {
      const reply: [string, string[]] = await ask(
        'SCAN',
        cursor,
        'MATCH',
        pattern,
        'COUNT',
        '1000',
        'TYPE',
        'stream',
      );
      const found = await Promise.all(reply[1].map((key) => streamReport(ask, key)));
      for (const report of found.flat()) reports.set(report.key, report);
      cursor = reply[0];
    } while (cursor !== '0');
  }

  const primaries = await new Redis(client, { name: 'doctor' }, {}).primaries();
  await Promise.all(
    primaries.map((each) => withConnection(each.connect(), commandTimeoutMs, scan)),
  );
  return [...reports.values()].sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }));
}
