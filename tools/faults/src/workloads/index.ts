import type { Workload } from '../workload';
import { busBatches } from './bus/batches';
import { busDelays } from './bus/delays';
import { busGroups } from './bus/groups';
import { busJobs } from './bus/jobs';
import { busLimits } from './bus/limits';
import { busRequests } from './bus/requests';
import { busSchedules } from './bus/schedules';
import { busTurns } from './bus/turns';
import { cache } from './cache';
import { eventstore } from './eventstore';
import { eventstoreImport } from './eventstore-import';
import { eventstoreWait } from './eventstore-wait';
import { feed } from './feed';
import { idempotency } from './idempotency';
import { idgen } from './idgen';
import { lock } from './lock';
import { lua } from './lua';
import { postgresArchiving } from './postgres/archive';
import { postgresOutbox } from './postgres/outbox';
import { postgresProjection } from './postgres/projection';
import { prepare } from './prepare';
import { quorum } from './quorum';
import { rateLimit } from './rate-limit';
import { semaphore } from './semaphore';
import { snapshot } from './snapshot';
import { streamsBus } from './streams-bus';
import { workflow } from './workflow';

export const WORKLOADS = {
  lock,
  semaphore,
  quorum,
  idgen,
  eventstore,
  'eventstore-wait': eventstoreWait,
  'eventstore-import': eventstoreImport,
  'postgres-archive': postgresArchiving,
  'postgres-projection': postgresProjection,
  'postgres-outbox': postgresOutbox,
  snapshot,
  'streams-bus': streamsBus,
  'bus-delays': busDelays,
  'bus-schedules': busSchedules,
  'bus-requests': busRequests,
  'bus-batches': busBatches,
  'bus-groups': busGroups,
  'bus-limits': busLimits,
  'bus-turns': busTurns,
  'bus-jobs': busJobs,
  cache,
  prepare,
  idempotency,
  workflow,
  feed,
  'rate-limit': rateLimit,
  lua,
} satisfies Record<string, Workload>;

export type PackageName = keyof typeof WORKLOADS;

export const PACKAGES: readonly PackageName[] = Object.keys(WORKLOADS) as PackageName[];
