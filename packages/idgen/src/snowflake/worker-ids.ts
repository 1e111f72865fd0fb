import { randomUUID } from 'node:crypto';
import { clockLua, defineScripts, invalidArgument, type Redis, type Scripts } from '@x/redis-core';
import { idError } from '../errors';
import acquireLua from '../lua/snowflake/acquire.lua';
import releaseLua from '../lua/snowflake/release.lua';
import renewLua from '../lua/snowflake/renew.lua';
import workersLua from '../lua/snowflake/workers.lua';
import type { Layout } from './layout';

export interface WorkerIdLease {
  readonly workerId: number;
  /** IDs may have only earlier times. */
  readonly until: number;
  /** The server's time, some moment before the reply arrived. */
  readonly serverMs: number;
}

type Leased = [status: 'leased', workerId: number, until: number, nowUs: number];

interface Replies {
  acquire:
    | Leased
    | [status: 'otherLayout', layout: string]
    | [status: 'allTaken' | 'early' | 'late'];
  renew: Leased | [status: 'notHeld'];
  release: [status: 'released'];
}

const ifUnknown = 'A worker id may stay taken for one lease. Ask again.';

const loadScripts = defineScripts<Replies>({
  acquire: {
    lua: [clockLua, workersLua, acquireLua],
    statuses: {
      leased: 'durable',
      otherLayout: 'plain',
      allTaken: 'plain',
      early: 'plain',
      late: 'plain',
    },
    ifUnknown,
  },
  renew: {
    lua: [clockLua, workersLua, renewLua],
    statuses: { leased: 'durable', notHeld: 'plain' },
    isUrgent: true,
    ifUnknown,
  },
  release: { lua: [clockLua, workersLua, releaseLua], statuses: { released: 'plain' }, ifUnknown },
});

/** One generator's scripts on the worker ids of its name. `ownMs` is the generator's own time. */
export class WorkerIds {
  readonly key: string;
  readonly leaseMs: number;
  readonly #owner: string = randomUUID();
  readonly #scripts: Scripts<Replies>;
  readonly #layout: Layout;

  constructor(redis: Redis, key: string, layout: Layout, leaseMs: number) {
    this.key = key;
    this.leaseMs = leaseMs;
    this.#scripts = loadScripts(redis);
    this.#layout = layout;
  }

  async acquire(preferred: number, ownMs: number): Promise<WorkerIdLease> {
    const { key } = this;
    const { workers, text, epoch, endsAt } = this.#layout;
    const args = [this.#owner, preferred, ownMs, this.leaseMs, workers, text, epoch, endsAt].map(
      String,
    );
    const { reply } = await this.#scripts.acquire([key], args);
    if (reply[0] === 'leased') return leaseOf(reply);
    if (reply[0] === 'early') {
      throw invalidArgument('epoch', "before the server's time", new Date(epoch));
    }
    if (reply[0] === 'late') {
      const message = `The time bits of "${key}" ran out on ${new Date(endsAt).toISOString()}. Use a later epoch or fewer other bits, and a new name if this one has issued IDs.`;
      throw idError('ID_EXHAUSTED', message, { key });
    }
    if (reply[0] === 'allTaken') {
      const message = `All ${workers} worker ids of "${key}" are taken. Close generators that are not needed, or use a new name with more workerBits. A dead process frees its id within its lease.`;
      throw idError('NO_WORKER_ID', message, { key, workers });
    }
    const message = `"${key}" has the layout "${reply[1]}", and this generator has "${text}". Their IDs could collide: pass the stored layout.`;
    throw idError('FORMAT_MISMATCH', message, { key });
  }

  async renew(workerId: number, ownMs: number): Promise<WorkerIdLease | undefined> {
    const args = [this.#owner, workerId, ownMs, this.leaseMs].map(String);
    const { reply } = await this.#scripts.renew([this.key], args);
    return reply[0] === 'leased' ? leaseOf(reply) : undefined;
  }

  async release(workerId: number, lastMs: number): Promise<void> {
    await this.#scripts.release([this.key], [this.#owner, workerId, lastMs].map(String));
  }
}

function leaseOf([, workerId, until, nowUs]: Leased): WorkerIdLease {
  return { workerId, until, serverMs: nowUs / 1000 };
}
