import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './history';
import type { Context } from './workload';

export interface Held {
  assertHeld(): void;
  release(): Promise<unknown>;
}

/** Keeps what was acquired for a moment, and records the time as `op` if it was held throughout. */
export async function hold(
  { record, below }: Context,
  op: string,
  held: Held,
  facts: object,
): Promise<void> {
  const from = now();
  await sleep(below(8) === 0 ? 50 : 2);
  // If it is held after `to`, it was held from `from` to `to`.
  await record.call(op, { ...facts, from, to: now() }, async () => held.assertHeld());
}

/** Acquires, holds and releases once, as `<subject>.acquire`, `.hold` and `.release`. */
export async function takeTurn(
  context: Context,
  subject: string,
  facts: object,
  acquire: () => Promise<Held>,
): Promise<void> {
  const held = (await context.record.call(`${subject}.acquire`, facts, acquire, () => true))?.value;
  if (!held) return;
  await hold(context, `${subject}.hold`, held, facts);
  await context.record.call(`${subject}.release`, facts, () => held.release());
}
