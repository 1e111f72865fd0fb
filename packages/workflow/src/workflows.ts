import {
  type CloseOptions,
  checkDuration,
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkName,
  DURABLE_OPTIONS,
  type Id,
  KeyedWakeups,
  Lifecycle,
  type OptionNames,
  Redis,
  type SupportedClient,
  traceContextIn,
  Watchdog,
} from '@x/redis-core';
import { DEFAULT_RETRIES, type Definition, retriesOf } from './definition';
import { createHandle } from './handle';
import type { Entry } from './history';
import { loadScripts } from './scripts';
import { definitionsOf, Store } from './store';
import type { DefineOptions, Workflow, WorkflowHandle, Workflows, WorkflowsOptions } from './types';
import { Values } from './values';
import { Worker } from './worker';

const LIMITS = { keepMs: true, maxValueBytes: true } as const;
const OPTIONS: OptionNames<WorkflowsOptions> = { ...DURABLE_OPTIONS, ...LIMITS, codec: true };
const DEFINE_OPTIONS: OptionNames<DefineOptions> = {
  ...LIMITS,
  version: true,
  schema: true,
  resultSchema: true,
  maxAttempts: true,
  backoffMs: true,
};
/** Lua's JSON keeps 14 digits. */
const MAX_VERSION = 99_999_999_999_999;

/** A shorter time could remove a run before a caller of `result` has looked. */
function checkKeepMs(keepMs: number): number {
  return checkDuration('keepMs', keepMs, { min: 1000 });
}

/** Workflows on the caller's client. Does no I/O until first used. */
export function createWorkflows(
  client: SupportedClient,
  options: WorkflowsOptions = {},
): Workflows {
  const redis = new Redis(client, { name: 'workflow', keeps: 'all', isOnlyCopy: true }, options);
  const { codec, maxValueBytes } = checkKnownOptions('createWorkflows', options, OPTIONS);
  const keepMs = checkKeepMs(options.keepMs ?? 7 * 86_400_000);
  const plainValues = new Values({ codec, maxValueBytes });
  const scripts = loadScripts(redis);
  const watchdog = new Watchdog(redis.report);
  const allWorkers = new Set<Worker>();
  const endingsByName = new Map<string, KeyedWakeups>();
  const lifecycle = new Lifecycle(redis, 'This set of workflows', {
    onClosing() {
      for (const endings of endingsByName.values()) endings.wakeAll();
    },
    onDrained() {
      for (const endings of endingsByName.values()) endings.close();
      watchdog.rest();
      redis.close();
    },
  });

  function handleOf(store: Store, values: Values, results: Values): WorkflowHandle {
    const endings = endingsByName.get(store.name) ?? new KeyedWakeups(redis, store.keys.ended);
    endingsByName.set(store.name, endings);
    return createHandle({ store, results, lifecycle, endings }, values);
  }

  function define(name: Id, body: Definition['body'], own: DefineOptions = {}): Workflow {
    checkKnownOptions('define', own, DEFINE_OPTIONS);
    const version = checkInteger('version', own.version ?? 1, { max: MAX_VERSION });
    const store = new Store(redis, scripts, checkName('name', name), version);
    const values = new Values({ codec, maxValueBytes: own.maxValueBytes ?? maxValueBytes });
    const definition: Definition = {
      store,
      watchdog,
      values,
      body: checkFunction('body', body),
      inputs: values.with(own.schema),
      results: values.with(own.resultSchema),
      retries: retriesOf(own, DEFAULT_RETRIES),
      keepMs: checkKeepMs(own.keepMs ?? keepMs),
    };
    const workers = new Set<Worker>();
    return {
      ...handleOf(store, values, definition.results),
      version,
      start: (given, input) =>
        lifecycle.call('start', store.name, async (traced) => {
          const id = checkName('id', given);
          const value = await definition.inputs.encode('input', input);
          const entry: Entry = { t: 'input', value, trace: traceContextIn(traced?.traceContext) };
          await store.register();
          const worker = [...workers].find((each) => each.hasRoom);
          const duplicate = (await (worker ?? store).start(id, entry)) === 'duplicate';
          if (traced) traced.outcome = duplicate ? 'duplicate' : 'started';
          return { duplicate };
        }),
      work: (workOptions = {}) =>
        lifecycle.run(async () => {
          const worker: Worker = new Worker(definition, workOptions, () => {
            for (const each of [workers, allWorkers]) each.delete(worker);
            lifecycle.leave();
          });
          lifecycle.enter();
          for (const each of [workers, allWorkers]) each.add(worker);
          await worker.open();
          return worker.lifecycle.closable;
        }),
    };
  }

  async function close(closeOptions?: CloseOptions): Promise<void> {
    const lifecycles = [...allWorkers].map((worker) => worker.lifecycle);
    await Promise.all([...lifecycles, lifecycle].map((each) => each.close(closeOptions)));
  }

  return {
    define: define as Workflows['define'],
    workflow<Result>(name: Id) {
      const store = new Store(redis, scripts, checkName('name', name), 1);
      return handleOf(store, plainValues, plainValues) as WorkflowHandle<Result>;
    },
    names: () =>
      lifecycle.run(async () =>
        [...new Set((await definitionsOf(redis)).map(({ name }) => name))].sort(),
      ),
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}
