export { type Address, chosenClient } from './address';
export { type Client, connect, disconnect, isIoredis, sendCommand } from './connect';
export { createIoredis } from './ioredis';
export { seededRandom } from './random';
export { aborted, deferred, until } from './until';

/** What a worker offers. Arguments and results go through the structured clone algorithm. */
export type WorkerApi = Record<string, (...args: never[]) => unknown>;

export interface WorkerCall {
  readonly id: number;
  readonly method: string;
  readonly args: never[];
}

export type WorkerMessage =
  | { readonly id: number; readonly result: unknown }
  | { readonly id: number; readonly error: object }
  | { readonly event: unknown };

function send(message: WorkerMessage): void {
  if (process.connected) process.send?.(message);
}

/** Adds to the parent's `worker.events`. */
export function emit(event: unknown): void {
  send({ event });
}

/** Answers the parent's calls. Export the result's type, and `Worker.start` is typed by it. */
export function serve<Api extends WorkerApi>(api: Api): Api {
  process.on('message', async ({ id, method, args }: WorkerCall) => {
    try {
      send({ id, result: await (api[method] as Api[string])(...args) });
    } catch (thrown) {
      // A clone of an error would lose its code.
      const { message = String(thrown), code, stack } = Object(thrown);
      send({ id, error: { message, code, stack } });
    }
  });
  send({ id: 0, result: undefined });
  return api;
}
