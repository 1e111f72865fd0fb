import { setImmediate } from 'node:timers';
import { setImmediate as nextTurn } from 'node:timers/promises';

const BUDGET_MS = 10;

/** Shared by the whole process, since the replies of many partitions can come in one turn. */
let spentAt: number | undefined;

/** Does `work` in a turn of the event loop that has time left. Reading a cron pattern is slow. */
export async function inTurn<Result>(work: () => Result): Promise<Result> {
  while (spentAt !== undefined && performance.now() > spentAt) await nextTurn();
  if (spentAt === undefined) {
    spentAt = performance.now() + BUDGET_MS;
    setImmediate(() => {
      spentAt = undefined;
    });
  }
  return work();
}
