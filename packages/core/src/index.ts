export { Breaker } from './client/breaker';
export { lateAnswerOf } from './client/call';
export { Connections, DedicatedConnection } from './client/connections';
export {
  DURABILITY_OPTIONS,
  DURABLE_OPTIONS,
  type Durability,
  type DurableOptions,
  DurableRedis,
} from './client/durability';
export { classify } from './client/failures';
export { KeyedWakeups } from './client/keyed-wakeups';
export { Redis, SHARED_OPTIONS, type SharedOptions } from './client/redis';
export { scanKeys } from './client/scan';
export { followsFailovers, primariesOf } from './client/servers';
export { isCrossSlot } from './client/sharding';
export { type Subscription, subscribe } from './client/subscriber';
export * from './data/arguments';
export { Calendar, CurrentPeriod, DAY_MS, dateOf, type Period } from './data/calendar';
export * from './data/errors';
export { decodeLastPart, encodeLastPart, encodePart } from './data/keys';
export { checkKnownOptions, checkSynchronous } from './data/options';
export { ownerOfPartition, partitionOf } from './data/partitions';
export { devalueCodec } from './data/payload/devalue-codec';
export { jsonCodec } from './data/payload/json-codec';
export {
  type Codec,
  PAYLOAD_OPTIONS,
  type PayloadOptions,
  Payloads,
  undecodable,
} from './data/payload/payloads';
export { hashTagOf, slotOf } from './data/slot';
export type {
  Command,
  Connection,
  Endpoint,
  RedisClient,
  Server,
  SupportedClient,
} from './drivers/driver';
export { eachCallLua, type ScriptCall } from './lua/batch';
export { clockLua, defineScripts, type Scripts } from './lua/scripts';
export { type Backoff, backoffMs } from './runtime/backoff';
export { Batcher, MAX_ARGUMENTS } from './runtime/batcher';
export { detached } from './runtime/detached';
export { Fifo } from './runtime/fifo';
export { flushQueue } from './runtime/flush-queue';
export { graceAfterDeadline } from './runtime/grace';
export { Lease, type LeaseHolder, type LeaseLoss, validUntil, Watchdog } from './runtime/lease';
export { type Closable, type CloseOptions, Lifecycle } from './runtime/lifecycle';
export { LinkedList } from './runtime/linked-list';
export { createLockContext, outsideLocks } from './runtime/lock-context';
export type { Mistakes } from './runtime/mistakes';
export type { Report } from './runtime/report';
export { NO_SLOT, type Release, Semaphore } from './runtime/semaphore';
export { ShortLivedMap } from './runtime/short-lived-map';
export { LazyAbortController, linkSignals, onAbort, unlessAborted } from './runtime/signals';
export { startTimeout } from './runtime/timeouts';
export { startTimer, withDeadline } from './runtime/timers';
export {
  describeResult,
  type Trace,
  type TraceContext,
  type Traced,
  type TracedWork,
  traceContextIn,
} from './runtime/tracing';
export { Wakeup } from './runtime/wakeup';
