import { tracingChannel } from 'node:diagnostics_channel';

/** Runs `work` as one traced operation on `name`, such as a lock, a cache or a topic. */
export type Trace = <T>(operation: string, name: string, work: () => Promise<T>) => Promise<T>;

/** Traces on the tracing channel `x-redis:<packageName>`. */
export function createTrace(packageName: string): Trace {
  const channel = tracingChannel(`x-redis:${packageName}`);

  async function traced<T>(context: object, work: () => Promise<T>): Promise<T> {
    let result: T | undefined;
    // tracePromise would publish the result, and results are payloads.
    await channel.tracePromise(async () => {
      result = await work();
    }, context);
    return result as T;
  }

  return (operation, name, work) =>
    channel.hasSubscribers ? traced({ operation, name }, work) : work();
}
