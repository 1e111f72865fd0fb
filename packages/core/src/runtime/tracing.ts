import { tracingChannel } from 'node:diagnostics_channel';

/** The fields of W3C Trace Context, which make a handler's span the child of a publisher's. */
export interface TraceContext {
  traceparent?: string | undefined;
  tracestate?: string | undefined;
}

/** What a channel's subscribers get for one operation. docs/observability.md describes it. */
export interface Traced {
  readonly operation: string;
  readonly name: string;
  outcome?: string;
  /** At the end: why it failed. */
  readonly error?: unknown;
  degraded?: boolean;
  heldMs?: number;
  /** For a handler: the trace context of each of its messages that has one. */
  readonly parents?: readonly TraceContext[];
  /** A subscriber sets it at the start, to have it stored with a message or an event. */
  traceContext?: TraceContext | undefined;
  /** A subscriber sets it at the start, to run the operation inside a context of its own. */
  wrap?: (work: () => unknown) => unknown;
}

/** `traced` is `undefined` while nobody listens. */
export type TracedWork<T> = (traced: Traced | undefined) => Promise<T>;

export interface Trace {
  /**
   * Runs `work` as one operation on `name`, such as a lock, a cache or a topic. A handler also gives
   * its messages' headers or metadata, in which the trace context is.
   */
  <T>(
    operation: string,
    name: string,
    work: TracedWork<T>,
    carriers?: () => readonly unknown[],
  ): Promise<T>;
  /** For what would cost something before it is traced. */
  isOn(): boolean;
}

/** The standard allows printable ASCII, and asks that 512 characters of `tracestate` be passed on. */
const FIELD = /^[ -~]{1,512}$/;

/** The trace context in `carrier`, if any. A faulty one is dropped, since tracing must fail no call. */
export function traceContextIn(carrier: unknown): TraceContext | undefined {
  if (!carrier) return undefined;
  const { traceparent, tracestate } = carrier as Record<string, unknown>;
  if (!isField(traceparent)) return undefined;
  return isField(tracestate) ? { traceparent, tracestate } : { traceparent };
}

function isField(value: unknown): value is string {
  return typeof value === 'string' && FIELD.test(value);
}

/** Adds to the trace what `describe` makes of the result. While nobody listens it adds no promise. */
export function describeResult<T>(
  traced: Traced | undefined,
  result: Promise<T>,
  describe: (result: T) => Pick<Traced, 'outcome' | 'degraded'>,
): Promise<T> {
  if (!traced) return result;
  return result.then((value) => {
    Object.assign(traced, describe(value));
    return value;
  });
}

/** Traces on the tracing channel `x-redis:<packageName>`. */
export function createTrace(packageName: string): Trace {
  const channel = tracingChannel(`x-redis:${packageName}`);

  async function run<T>(traced: Traced, work: TracedWork<T>): Promise<T> {
    let result: T | undefined;
    // tracePromise would publish the result, and results are payloads.
    const keepResult = async (): Promise<void> => {
      result = await work(traced);
    };
    await channel.tracePromise(() => {
      let running: Promise<void> | undefined;
      const start = (): Promise<void> => (running ??= keepResult());
      traced.wrap?.(start);
      // It runs once, whether a faulty `wrap` has started it twice or not at all.
      return start();
    }, traced);
    return result as T;
  }

  function trace<T>(
    operation: string,
    name: string,
    work: TracedWork<T>,
    carriers?: () => readonly unknown[],
  ): Promise<T> {
    if (!channel.hasSubscribers) return work(undefined);
    const parents = carriers?.().flatMap((carrier) => traceContextIn(carrier) ?? []);
    return run(parents ? { operation, name, parents } : { operation, name }, work);
  }

  return Object.assign(trace, { isOn: () => channel.hasSubscribers });
}
