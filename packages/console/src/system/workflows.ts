import {
  checkName,
  type DurableOptions,
  devalueCodec,
  type SupportedClient,
  XRedisError,
} from '@x/redis-core';
import {
  createWorkflows,
  type ListedRun,
  type ListOptions,
  type RecordedError,
  type RunState,
  type RunStatus,
  type RunSummary,
  type WorkflowHandle,
} from '@x/redis-workflow';
import { PAGE_SIZE, STEPS_AT_ONCE } from '../format';
import { readEach, take } from './collections';
import { parseOrText } from './exact-json';
import { type Place, previewOf, type Show, type ShowError } from './shown';
import type { Hit, RetriedStep, RunRow, RunView, Stretch, WorkflowRow } from './views';

/** One page of the package's list, less the one that shows whether there are more. */
const MAX_WATCHED = 99;
const MAX_REMEMBERED = 5000;
const UNDER_WAY: readonly RunState[] = ['running', 'undoing', 'waiting'];

/** The default codec writes JSON arrays of its own form, and would misread most others. */
const anyCodec = {
  stringify: devalueCodec.stringify,
  parse(text: string): unknown {
    try {
      const value = devalueCodec.parse(text);
      if (devalueCodec.stringify(value) === text) return value;
    } catch {
      // It is in another codec.
    }
    return parseOrText(text);
  },
};

const placeOf = (name: string): Place => ({ kind: 'workflow', name });

function textOf(error: RecordedError | undefined): string | undefined {
  const codes = [error?.code, error?.status].filter((each) => each !== undefined);
  const cause = error?.cause ? `\nCaused by: ${error.cause}` : '';
  return (
    error && `${error.name}: ${error.message}${codes.map((code) => ` (${code})`).join('')}${cause}`
  );
}

function valuesOf(run: RunStatus | undefined): unknown {
  return run && [run.input, run.result, run.steps.map(({ result }) => result)];
}

/** The workflows under the prefix, through their public calls. */
export class Workflows {
  readonly #all: ReturnType<typeof createWorkflows>;
  readonly #show: Show;
  /** Only a run's whole history shows a retry, so that is read once for each change of the run. */
  readonly #retried = new Map<string, RetriedStep | undefined>();

  constructor(client: SupportedClient, options: DurableOptions, show: Show) {
    this.#all = createWorkflows(client, { ...options, codec: anyCodec });
    this.#show = show;
  }

  async found(): Promise<{ name: string }[]> {
    return (await this.#all.names()).map((name) => ({ name }));
  }

  /** The package would take a misspelt name for a workflow with no runs. */
  async handle(name: string): Promise<WorkflowHandle> {
    if ((await this.#all.names()).includes(checkName('workflow', name)))
      return this.#all.workflow(name);
    throw new XRedisError('NOT_FOUND', `There is no workflow "${name}".`);
  }

  async rows(): Promise<WorkflowRow[]> {
    return readEach(
      await this.found(),
      ({ name }) => this.row(this.#all.workflow(name)),
      ({ name }, error) => ({ name, versions: [], error }),
    );
  }

  async row(workflow: WorkflowHandle): Promise<WorkflowRow> {
    const stats = await workflow.stats();
    const watched: RunSummary[] = [];
    for (const state of ['running', 'undoing'] as const) {
      if (stats.counts[state] === 0) continue;
      watched.push(...(await take(workflow.list({ state }), MAX_WATCHED, (run) => run)).items);
    }
    const [run] = watched.sort((a, b) => a.updatedAt - b.updatedAt);
    const slowest = run && { id: run.id, stillMs: Date.now() - run.updatedAt };
    const { longestId } = stats.retrying;
    const failing = longestId === undefined ? undefined : await workflow.status(longestId);
    const retried = failing && (await this.#retriedIn(workflow.name, failing));
    return { name: workflow.name, ...stats, slowest, retried };
  }

  async runs(name: string, options: ListOptions): Promise<Stretch<RunRow>> {
    const workflow = await this.handle(name);
    const rowOf = async (run: ListedRun): Promise<RunRow> => {
      const source = async (): Promise<unknown> => valuesOf(await workflow.status(run.id));
      const show = run.error && (await this.#show.errors(placeOf(name), source));
      const retried = await this.#recall(workflow, run);
      return { ...run, error: retried?.error ?? previewOf(show?.(textOf(run.error))) };
    };
    const { items, hasMore } = await take(workflow.list(options), PAGE_SIZE, rowOf);
    return { items, next: hasMore ? items.at(-1)?.cursor : undefined };
  }

  /** It has the steps from the index `first` on. */
  async run(name: string, id: string, first: number): Promise<RunView> {
    const run = await (await this.handle(name)).status(id);
    if (!run)
      throw new XRedisError(
        'NOT_FOUND',
        `"${name}" has no run "${id}". A finished one is removed after its keepMs.`,
      );
    const place = placeOf(name);
    const show: ShowError = await this.#show.errors(place, () => valuesOf(run));
    const textsOf = ({
      result,
      error,
    }: Pick<RunStatus, 'result' | 'error'>): Pick<RunView, 'result' | 'error' | 'stack'> => ({
      result: this.#show.value(result, place, 'result'),
      error: show(textOf(error)),
      stack: show(error?.stack),
    });
    return {
      ...run,
      ...textsOf(run),
      input: this.#show.value(run.input, place, 'input'),
      stepCount: run.steps.length,
      steps: run.steps
        .slice(first, first + STEPS_AT_ONCE)
        .map((step) => ({ ...step, ...textsOf(step) })),
    };
  }

  async hit(name: string, id: string): Promise<Hit | undefined> {
    const run = await this.#all.workflow(name).status(id);
    if (!run) return undefined;
    const show = await this.#show.errors(placeOf(name), () => valuesOf(run));
    const retried = await this.#retriedIn(name, run);
    const preview =
      retried?.error ??
      previewOf(show(textOf(run.error)) ?? this.#show.value(run.input, placeOf(name), 'input'));
    return {
      kind: 'run',
      path: ['workflows', name],
      id,
      state: retried ? 'retrying' : run.state,
      time: run.startedAt,
      preview,
    };
  }

  close(): Promise<void> {
    return this.#all.close({ drainMs: 0 });
  }

  async #recall(workflow: WorkflowHandle, run: RunSummary): Promise<RetriedStep | undefined> {
    if (!UNDER_WAY.includes(run.state)) return undefined;
    const key = JSON.stringify([workflow.name, run.id, run.state, run.updatedAt]);
    if (this.#retried.has(key)) return this.#retried.get(key);
    const status = await workflow.status(run.id);
    const retried = status && (await this.#retriedIn(workflow.name, status));
    if (this.#retried.size >= MAX_REMEMBERED) this.#retried.clear();
    this.#retried.set(key, retried);
    return retried;
  }

  async #retriedIn(workflow: string, run: RunStatus): Promise<RetriedStep | undefined> {
    const [step] = run.steps
      .filter(({ error, state }) => error && (state === 'waiting' || state === 'running'))
      .sort((a, b) => b.attempts - a.attempts);
    if (!step || !UNDER_WAY.includes(run.state)) return undefined;
    const show = await this.#show.errors(placeOf(workflow), () => valuesOf(run));
    return {
      runId: run.id,
      name: step.name,
      kind: step.kind,
      attempts: step.attempts - Number(step.state === 'running'),
      error: previewOf(show(textOf(step.error))),
    };
  }
}
