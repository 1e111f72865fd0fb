import { createRateLimiter } from '../src';

export const HOUR = 3_600_000;

/** It is patient, so that a busy machine does not look like an outage. */
export function limiterWith(scene, client, options = {}) {
  const limits = options.rules ? {} : { limit: 3, windowMs: HOUR };
  const patience = { answerTimeoutMs: 20_000, commandTimeoutMs: 20_000 };
  return scene.use(
    createRateLimiter(client, {
      ...scene.options,
      name: 'api',
      ...limits,
      ...patience,
      ...options,
    }),
  );
}

export async function limiterOn(scene, options) {
  return limiterWith(scene, await scene.connect(), options);
}

export async function limiterBehindProxy(scene, options) {
  const { client, proxy } = await scene.connectThroughProxy();
  return { proxy, limiter: limiterWith(scene, client, options) };
}

export const keyOf = (scene, id) => `${scene.prefix}rate-limit:api:${id}`;

export const times = (count, call) => Promise.all(Array.from({ length: count }, (_, n) => call(n)));

export const countAllowed = (results) => results.filter(({ allowed }) => allowed).length;
