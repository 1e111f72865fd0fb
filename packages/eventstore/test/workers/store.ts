import { connect, disconnect, emit, serve } from '@x/testkit/worker';
import { createEventStore, createRepository } from '../../src';

let client;
let store;

serve({
  async open(address, options) {
    client = await connect(address);
    store = createEventStore(client, { name: 'order', ...options });
  },
  /** Each event holds the count that its decision saw, plus one. */
  async count(id, tasks, times) {
    const options = { initial: () => 0, evolve: (n) => n + 1, maxAttempts: Infinity };
    const counters = createRepository(store, options);
    const task = async () => {
      for (let n = 0; n < times; n++) {
        await counters.execute(id, (count) => [{ type: 'Counted', data: count + 1 }]);
      }
    };
    await Promise.all(Array.from({ length: tasks }, task));
  },
  /** Emits each event's data, and hangs on `hangAt` until its signal aborts. */
  async follow(options, hangAt) {
    const handler = async ({ data }, { signal }) => {
      emit(data);
      if (data !== hangAt) return;
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      emit(signal.reason.code);
    };
    await store.subscribe('list', handler, options);
  },
  /** Emits each event's data, and blocks the event loop for `ms`, as a synchronous database does. */
  async followBlocking(options, ms) {
    const cell = new Int32Array(new SharedArrayBuffer(4));
    const handler = ({ data }) => {
      emit(data);
      Atomics.wait(cell, 0, 0, ms);
    };
    await store.subscribe('list', handler, options);
  },
  async dieOn(poison, method, options) {
    const handler = (events) => {
      if ([events].flat().some(({ data }) => data === poison)) process.kill(process.pid, 'SIGKILL');
    };
    await store[method]('list', handler, options);
  },
  disconnect: () => disconnect(client),
  async close() {
    await store.close();
    await disconnect(client);
  },
});
