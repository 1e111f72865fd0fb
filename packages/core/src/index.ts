export type { Command, Endpoint, RedisClient, SupportedClient } from './adapters/adapter';
export { Breaker } from './call/breaker';
export { lateAnswerOf } from './call/call';
export type { Durability } from './call/durability';
export { KeyedWakeups } from './call/keyed-wakeups';
export * from './call/options';
export { type Primary, Redis } from './call/redis';
export { scanKeys } from './call/scan';
export type { Connection } from './connection/connection';
export { Connections } from './connection/connections';
export { classify } from './connection/failures';
export { fieldsOf } from './connection/server';
export * from './data/arguments';
export { Calendar, CurrentPeriod, DAY_MS, dateOf, type Period } from './data/calendar';
export { describeCauses, describeThrown, stackAndCauseOf } from './data/describe';
export * from './data/errors';
export * from './data/keys';
export * from './data/options';
export * from './data/partitions';
export { devalueCodec } from './data/payload/devalue-codec';
export { type AsJson, type FromJson, jsonCodec } from './data/payload/json-codec';
export {
  type Codec,
  PAYLOAD_OPTIONS,
  type PayloadOptions,
  Payloads,
  undecodable,
} from './data/payload/payloads';
export { withoutSecrets } from './data/secrets';
export { hashTagOf, slotOf } from './data/slot';
export * from './runtime/backoff';
export type { BatchResults } from './runtime/batch';
export { Batcher, MAX_ARGUMENTS } from './runtime/batcher';
export { detached } from './runtime/detached';
export { Fifo } from './runtime/fifo';
export { flushQueue } from './runtime/flush-queue';
export { graceAfterDeadline } from './runtime/grace';
export { Lease, type LeaseHolder, type LeaseLoss, validUntil, Watchdog } from './runtime/lease';
export { type Closable, type CloseOptions, Lifecycle } from './runtime/lifecycle';
export * from './runtime/receiver';
export { createReport, type Report } from './runtime/report';
export * from './runtime/semaphore';
export { ShortLivedMap } from './runtime/short-lived-map';
export * from './runtime/signals';
export * from './runtime/timers';
export {
  createTrace,
  describeResult,
  type Trace,
  type TraceContext,
  type Traced,
  type TracedWork,
  traceContextIn,
} from './runtime/tracing';
export { Wakeup } from './runtime/wakeup';
export { eachCallLua, type ScriptCall } from './script/batch';
export { clockLua, defineScripts, type Scripts } from './script/scripts';
export type { Subscription } from './topology/subscriber';
