import { createHook } from 'node:async_hooks';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@x/testkit/worker';
import type { Endpoint } from '../../clients';
import { opsPerSecond } from '../../measure';
import { type Call, OPERATIONS, type Operation } from './operations';

let call: Call;
let count = 0;

// A call that fails is an unhandled rejection, which ends this process and so the benchmark.
const api = serve({
  /** Gives the port of an HTTP server that makes one call for each request. */
  async open(
    operation: Operation,
    library: string,
    endpoint: Endpoint,
    name: string,
  ): Promise<number> {
    call = await OPERATIONS[operation](library as never, endpoint, name);
    const server = createServer((_, response) => void call(count++).then(() => response.end('ok')));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  },

  oneAtATime: (ms: number): Promise<number> => opsPerSecond(1, ms, () => call(count++)),

  /** Makes calls one at a time, and gives the async resources that each took, its `await` included. */
  async resourcesOf(calls: number): Promise<number> {
    let resources = 0;
    const hook = createHook({ init: () => resources++ }).enable();
    for (let n = 0; n < calls; n++) await call(count++);
    hook.disable();
    return Math.round(resources / calls);
  },
});

export type ServiceWorker = typeof api;
