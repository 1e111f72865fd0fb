export * from './arguments';
export { type Backoff, backoffMs } from './backoff';
export { type BatchedScript, batchedScript } from './batched-script';
export { Batcher } from './batcher';
export { corruptData, type Outcome } from './client/call';
export { Connection, Connections, type Endpoint } from './client/connection';
export type { Durability } from './client/durability';
export { classify } from './client/failures';
export { addressOf, type Command, type NodeClient } from './client/node';
export { type Subscription, subscribe } from './client/subscriber';
export type { RedisClient } from './client/topology';
export * from './errors';
export { encodeLastPart, encodePart } from './keys';
export { Lease, type LeaseHolder, type LeaseLoss, validUntil, Watchdog } from './lease';
export { type Closable, type CloseOptions, Lifecycle } from './lifecycle';
export { createLockContext, outsideLocks } from './lock-context';
export type { Mistakes, OptionNames } from './mistakes';
export { partitionOf } from './partition';
export { devalueCodec } from './payload/devalue-codec';
export { jsonCodec } from './payload/json-codec';
export {
  type Codec,
  PAYLOAD_OPTIONS,
  type PayloadOptions,
  Payloads,
  undecodable,
} from './payload/payloads';
export type { Schema } from './payload/schema';
export {
  type CallOptions,
  DURABLE_OPTIONS,
  type DurableOptions,
  Port,
  SHARED_OPTIONS,
  type SharedOptions,
} from './port';
export type { Report } from './report';
export { clockLua, eachCallLua, readScript, type Script, writeScript } from './script';
export { slotOf } from './slot';
export { onAbort, startTimer, unlessAborted, withDeadline } from './timers';
export { createTrace, type Trace } from './tracing';
