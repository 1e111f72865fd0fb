import { harmOf } from '../needs';
import { type Checks, failIf, ok, resultOf, type ServerInfo, warnIf } from './check';

export function hasAof(server: ServerInfo): boolean {
  return server.info('aof_enabled') === '1';
}

function keepsData({ uses }: ServerInfo): boolean {
  return harmOf(uses, 'crash').harm !== 'ok';
}

/** `save` is pairs of seconds and changes. Only a point of one change bounds the time. */
function rdbLoss(save: string | undefined): string {
  if (save === undefined)
    return 'AOF is off. A crash loses up to everything, depending on save points that the server withholds.';
  if (save === '') return 'AOF and RDB are off. A crash loses up to everything.';
  const points = Array.from(save.matchAll(/(\d+) (\d+)/g), ([, seconds, changes]) => ({
    seconds: Number(seconds),
    changes: Number(changes),
  }));
  const { seconds, changes } = points.sort(
    (a, b) => a.changes - b.changes || a.seconds - b.seconds,
  )[0] ?? { seconds: 0, changes: 0 };
  const rest = changes > 1 ? `, or ${changes - 1} writes of any age` : '';
  return `AOF is off, and the save points are "${save}". A crash loses up to ${seconds} s of writes${rest}.`;
}

export const PERSISTENCE_CHECKS: Checks = {
  'crash-loss'(server) {
    const { harm, lost } = harmOf(server.uses, 'crash');
    const risk = `That includes ${lost}.`;
    if (!hasAof(server))
      return resultOf(harm, rdbLoss(server.facts.config.save), risk, 'CONFIG SET appendonly yes');
    const fsync = server.config('appendfsync');
    if (fsync === 'always')
      return ok('appendfsync is always. A crash loses no acknowledged write.');
    const isBrief = fsync === 'everysec';
    return resultOf(
      isBrief ? warnIf(harm !== 'ok') : harm,
      `appendfsync is ${fsync}. A crash loses up to ${isBrief ? '2 s' : 'about 30 s'} of writes.`,
      risk,
      'CONFIG SET appendfsync always',
    );
  },

  'rdb-status'(server) {
    const status = server.info('rdb_last_bgsave_status');
    return resultOf(
      failIf(status !== 'ok'),
      status === 'ok'
        ? 'No RDB save has failed since the last good one.'
        : 'The last RDB save failed.',
      "The file is going stale, and writes may be refused. The server's log names the cause: mend that first.",
      'BGSAVE',
    );
  },

  'aof-status'(server) {
    const failed = ['write', 'bgrewrite'].filter(
      (step) => server.info(`aof_last_${step}_status`) !== 'ok',
    );
    return resultOf(
      failIf(failed.length > 0),
      failed.length > 0
        ? `The last AOF ${failed.join(' and ')} failed.`
        : 'No AOF write or rewrite is failing.',
      "The file is incomplete or grows without end. The server's log names the cause: mend that first.",
      'BGREWRITEAOF',
    );
  },

  'stop-writes-on-bgsave-error'(server) {
    const value = server.config('stop-writes-on-bgsave-error');
    const reliesOnRdb = server.config('save') !== '' && !hasAof(server) && keepsData(server);
    return resultOf(
      warnIf(value === 'no' && reliesOnRdb),
      `stop-writes-on-bgsave-error is ${value}.`,
      'After a failed save it goes on acknowledging writes that no file has.',
      'CONFIG SET stop-writes-on-bgsave-error yes',
    );
  },

  'no-appendfsync-on-rewrite'(server) {
    const value = server.config('no-appendfsync-on-rewrite');
    return resultOf(
      warnIf(value === 'yes' && hasAof(server) && keepsData(server)),
      `no-appendfsync-on-rewrite is ${value}.`,
      'During a save or a rewrite, a crash loses up to about 30 s of writes, whatever appendfsync says.',
      'CONFIG SET no-appendfsync-on-rewrite no',
    );
  },

  'aof-load-truncated'(server) {
    const value = server.config('aof-load-truncated');
    return resultOf(
      warnIf(value === 'no' && hasAof(server)),
      `aof-load-truncated is ${value}.`,
      'After a crash in the middle of a write, it stays down until someone runs redis-check-aof.',
      'CONFIG SET aof-load-truncated yes',
    );
  },
};
