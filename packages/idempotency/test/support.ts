import { deferred } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createIdempotency } from '../src';

export function paymentsWith(scene, client, options = {}) {
  return scene.use(createIdempotency(client, { ...scene.options, name: 'payments', ...options }));
}

/** On a client of its own. To Redis it is as good as another process. */
export async function paymentsOn(scene, options) {
  return paymentsWith(scene, await scene.connect(), options);
}

export const never = () => expect.unreachable();

/** Work that runs until `resolve`. `started` gives its context. */
export function slowWork() {
  const [started, ended] = [deferred(), deferred()];
  const work = (context) => {
    started.resolve(context);
    return ended.promise;
  };
  return Object.assign(work, { started: started.promise, resolve: ended.resolve });
}

export const keyOf = (scene, key) => `${scene.prefix}idempotency:payments:${key}`;
