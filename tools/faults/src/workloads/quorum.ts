import { setTimeout as sleep } from 'node:timers/promises';
import { createQuorumLocks } from '@x/redis-lock';
import { type Client, connect, disconnect, sendCommand } from '@x/testkit/worker';
import { type Held, takeTurn } from '../holds';
import { consecutiveHolds, type Hold, type Workload } from '../workload';

const NAME = 'leader';

/** Takes the word of whichever one server it asks. */
async function naiveAcquire(voter: Client): Promise<Held> {
  const send = (...command: string[]): Promise<unknown> => sendCommand(voter, NAME, command);
  while (!(await send('SET', NAME, '1', 'NX', 'PX', '600'))) await sleep(5);
  return { assertHeld: () => undefined, release: () => send('DEL', NAME) };
}

export const quorum: Workload = {
  operations: ['quorum.acquire', 'quorum.hold'],
  permanentKeys: /^$/,

  async start(context) {
    const voters = await Promise.all(context.voters.map((address) => connect(address)));
    const locks = createQuorumLocks(voters, { ...context.options, leaseMs: 600, waitMs: 500 });
    const acquire = (): Promise<Held> =>
      context.isNaive
        ? naiveAcquire(voters[context.below(voters.length)] as Client)
        : locks.acquire(NAME);
    return {
      loops: [() => takeTurn(context, 'quorum', { name: NAME }, acquire)],
      close: () => locks.close().then(() => Promise.all(voters.map(disconnect))),
    };
  },

  *check(history) {
    for (const [first, next] of consecutiveHolds(
      history.ok<Hold>('quorum.hold').map(({ input }) => input),
    )) {
      if (next.from < first.to)
        yield `two leaders: one until ${first.to}, and one from ${next.from}`;
    }
  },
};
