import { setTimeout as sleep } from 'node:timers/promises';
import { createWorkflows, isXRedisError, type Run, type Workflow } from '@x/redis-workflow';
import { until } from '@x/testkit/worker';
import { type Context, groupBy, retryUntilOk, type Workload } from '../workload';

type Fate = 'finish' | 'fail' | 'cancel';
type Body = (fate: Fate, run: Run) => Promise<unknown>;

/** One execution of a step. `after` has the results that the function was given before it. */
interface Execution {
  readonly id: string;
  readonly step: string;
  readonly attempt: number;
  readonly result: string;
  readonly after: readonly string[];
}

interface Subject extends Pick<Workflow<Fate>, 'start' | 'cancel'> {
  pay(id: string): Promise<unknown>;
  /** By id, once no run can go further. */
  finalStates(): Promise<Record<string, string>>;
  close(): Promise<unknown>;
}

const STEPS = ['reserve', 'charge', 'ship'];

function bodyOf({ record, worker, below }: Context): Body {
  let count = 0;
  return async (fate, run) => {
    const results: string[] = [];
    for (const step of STEPS) {
      const [{ id }, after] = [run, [...results]];
      const work = async ({ attempt }: { attempt: number }): Promise<string> => {
        const result = `${worker}/${++count}`;
        record.note('workflow.step', { id, step, attempt, result, after } satisfies Execution);
        await sleep(below(20));
        if (below(8) === 0) throw new Error('Try again');
        return result;
      };
      const undo = (result: string): void => record.note('workflow.undo', { id, result });
      results.push(await run.step(step, work, { undo }));
      if (step !== 'charge') continue;
      await run.sleep('nap', 20);
      // The process that was to pay or cancel may have been killed.
      const isPaid = await run.waitFor('paid', { timeoutMs: 1500 });
      if (!isPaid || fate === 'fail') throw new Error('Declined');
    }
  };
}

async function ours({ client, durable }: Context, body: Body): Promise<Subject> {
  const workflows = createWorkflows(client, durable);
  const saga = workflows.define('saga', body, { maxAttempts: Infinity, backoffMs: 10 });
  await until(() => saga.work({ leaseMs: 2000 }));
  return {
    ...saga,
    pay: (id) =>
      saga.send(id, 'paid', true, { requestId: 1 }).catch((error: unknown) => {
        if (!isXRedisError(error, 'RUN_ENDED')) throw error;
      }),
    async finalStates() {
      await until(async () => (await saga.stats()).versions.every(({ runs }) => runs === 0), 45_000)
        // The checker names those that are left.
        .catch(() => undefined);
      return until(async () => {
        const states: Record<string, string> = {};
        for await (const { id, state } of saga.list()) states[id] = state;
        return states;
      });
    },
    close: () => workflows.close(),
  };
}

/** Keeps a run in its process, hears only of signals that it waits for, and retries from the top. */
function naive({ send }: Context, body: Body): Subject {
  const waiting = new Map<string, (isPaid: boolean) => void>();
  const setState = (id: string, state: string): Promise<unknown> =>
    send('HSET', 'naive:runs', id, state).catch(() => undefined);
  async function execute(id: string, fate: Fate, attempt: number): Promise<unknown> {
    const run = {
      id,
      step: (_: string, work: (context: object) => unknown) => work({ attempt }),
      sleep: () => undefined,
      waitFor: () => attempt > 1 || new Promise((resolve) => waiting.set(id, resolve)),
    };
    return body(fate, run as unknown as Run).then(
      () => setState(id, 'done'),
      () => (attempt < 3 ? execute(id, fate, attempt + 1) : setState(id, 'failed')),
    );
  }
  return {
    async start(id, fate) {
      await send('HSET', 'naive:runs', String(id), 'running');
      void execute(String(id), fate, 1);
      return { duplicate: false };
    },
    pay: async (id) => waiting.get(id)?.(true),
    cancel: (id) => setState(String(id), 'cancelled').then(() => true),
    async finalStates() {
      const read = "return cjson.encode(redis.call('HGETALL', 'naive:runs'))";
      const flat: string[] = JSON.parse(await send<string>('EVAL', read, 0));
      return Object.fromEntries(
        flat.flatMap((id, n) => (n % 2 ? [] : [[id, flat[n + 1] as string]])),
      );
    },
    close: async () => undefined,
  };
}

export const workflow: Workload = {
  operations: ['workflow.start', 'workflow.send', 'workflow.step'],
  permanentKeys: /^xr:workflow:definitions$/,

  async start(context) {
    const { record, worker, below } = context;
    const body = bodyOf(context);
    const subject = context.isNaive ? naive(context, body) : await ours(context, body);
    const insist = (op: string, id: string, call: () => Promise<unknown>): Promise<boolean> =>
      retryUntilOk(context, () => record.call(`workflow.${op}`, id, call));
    let count = 0;

    async function order(): Promise<void> {
      const id = `${worker}#${++count}`;
      const fate = (['finish', 'fail', 'cancel'] as const)[count % 3] as Fate;
      if (!(await insist('start', id, () => subject.start(id, fate)))) return;
      await sleep(below(100));
      if (fate === 'cancel') await insist('cancel', id, () => subject.cancel(id));
      else await insist('send', id, () => subject.pay(id));
    }

    return {
      loops: [order],
      recordFinalState: async () => record.note('workflow.states', await subject.finalStates()),
      close: () => subject.close(),
    };
  },

  *check(history) {
    const states = history.ok<Record<string, string>>('workflow.states')[0]?.input ?? {};
    for (const { input: id } of history.ok<string>('workflow.start')) {
      const state = states[id] ?? 'missing';
      if (!['done', 'failed', 'cancelled'].includes(state))
        yield `a started run that never ended: ${id} is ${state}`;
    }
    for (const { input: id, value } of history.ok<string, boolean>('workflow.cancel')) {
      if (value !== (states[id] === 'cancelled')) yield `a cancel that answered wrongly: ${id}`;
    }

    const executions = history.ok<Execution>('workflow.step').map(({ input }) => input);
    const undos = history.ok<{ id: string; result: string }>('workflow.undo');
    const undone = new Set(undos.map(({ input }) => input.result));
    // A later step or an undo starts only once the result that it was given is recorded.
    const recorded = new Set([...executions.flatMap(({ after }) => after), ...undone]);
    for (const attempts of groupBy(executions, ({ id, step }) => `${id} ${step}`)) {
      for (const each of attempts.filter(({ result }) => recorded.has(result))) {
        const { id, step, attempt, result } = each;
        if (attempts.some((other) => other !== each && other.attempt >= attempt))
          yield `a recorded step that ran again: ${step} of ${id}`;
        if ((states[id] === 'failed' || states[id] === 'cancelled') && !undone.has(result))
          yield `an undo that never ran: ${step} of ${id}`;
        if (states[id] === 'done' && undone.has(result)) yield `a finished run was undone: ${id}`;
      }
    }
  },
};
