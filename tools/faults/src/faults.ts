import { setTimeout as sleep } from 'node:timers/promises';
import { beginSlotMove, type SlotMove, until } from '@x/testkit';
import { anyWorker, type Fault, type FaultContext, FREEZE_MS } from './fault';
import { now } from './history';
import { REPLICATION_FAULTS } from './replication';
import { groupBy } from './workload';

/** Longer than the limit for a hang, so that a call with no deadline would show. */
const SILENCE_MS = 4600;
/** Longer than every lease and every window. */
const JUMP_MS = 2000;

function toPrimaries({ deployment }: FaultContext, ...command: string[]): Promise<unknown> {
  return Promise.all(deployment.shards.map(({ primary }) => primary.send(...command)));
}

export const FAULTS: readonly Fault[] = [
  {
    name: 'SIGKILL of a worker',
    inject: (context) => context.pool.kill(anyWorker(context)).then(() => context.pool.spawn()),
  },
  {
    name: 'SIGSTOP of a worker',
    async inject(context) {
      const { worker } = anyWorker(context);
      await worker.freeze();
      await sleep(FREEZE_MS);
      worker.thaw();
    },
  },
  {
    name: 'dropped replies',
    async inject(context) {
      for (let n = 0; n < 6; n++) {
        await anyWorker(context).proxy.dropReply(/^(EVALSHA|SET|RPUSH|ZADD) /);
        await sleep(50);
      }
    },
  },
  { name: 'cut connections', inject: async (context) => anyWorker(context).proxy.cut() },
  {
    name: 'silent connections',
    async inject(context) {
      const { proxy } = anyWorker(context);
      proxy.silence();
      await sleep(SILENCE_MS);
      proxy.resume();
    },
  },
  {
    name: 'a narrow link',
    async inject(context) {
      const { proxy } = anyWorker(context);
      proxy.throttle(20_000);
      await sleep(1500);
      proxy.unthrottle();
    },
  },
  {
    name: 'overload',
    async inject(context) {
      const { proxy, worker } = anyWorker(context);
      proxy.throttle(1_000_000);
      for (const key of await worker.call('flood', 600)) context.refusedKeys.add(key);
      proxy.unthrottle();
    },
  },
  {
    name: 'a frozen and a restarted voter',
    async inject({ voters, pick }) {
      const frozen = pick(voters);
      await frozen.freeze();
      await sleep(FREEZE_MS);
      frozen.thaw();
      await pick(voters).restart();
    },
  },
  { name: 'a crash of Postgres', inject: async ({ postgres }) => postgres?.restart() },
  { name: 'SCRIPT FLUSH', inject: (context) => toPrimaries(context, 'SCRIPT', 'FLUSH') },
  {
    name: 'a server at maxmemory',
    async inject(context) {
      await toPrimaries(context, 'CONFIG', 'SET', 'maxmemory', '1');
      await sleep(700);
      await toPrimaries(context, 'CONFIG', 'SET', 'maxmemory', '0');
    },
  },
  {
    name: 'a restart from AOF',
    only: 'single',
    inject: ({ deployment }) => deployment.primary.restart(),
  },
  {
    name: 'a clock that steps back',
    async inject({ clock, repeated }) {
      const from = now();
      clock.jump(-JUMP_MS);
      repeated.push([from, Math.max(now(), repeated.at(-1)?.[1] ?? 0) + JUMP_MS]);
    },
  },
  ...REPLICATION_FAULTS,
  {
    name: 'live resharding',
    only: 'cluster',
    async inject({ deployment, pick, moving }) {
      const key = await until(async () =>
        pick(await pick(deployment.shards).primary.send<string[]>('KEYS', '*')),
      );
      const from = now();
      const move = await beginSlotMove(deployment, key);
      await move.moveKeys(1);
      await sleep(400);
      await move.finish();
      moving.push([from, now()]);
    },
  },
  {
    // Until a key moves, scripts still run on the source, where a key that they empty counts as moved.
    name: 'resharding before its first key',
    only: 'cluster',
    async inject({ deployment, pick, moving }) {
      const lists = deployment.shards.map(({ primary }) => primary.send<string[]>('KEYS', '*'));
      const byPackage = groupBy((await Promise.all(lists)).flat(), (key) => key.split(':')[1]);
      const bySlot = new Map<unknown, string>();
      for (const key of byPackage.map(pick)) {
        bySlot.set(await deployment.primary.send('CLUSTER', 'KEYSLOT', key), key);
      }
      const from = now();
      const moves: SlotMove[] = [];
      for (const key of bySlot.values()) moves.push(await beginSlotMove(deployment, key));
      await sleep(700);
      for (const move of moves) await move.finish();
      moving.push([from, now()]);
    },
  },
];
