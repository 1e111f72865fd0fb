import type { JSX } from 'preact';
import { count, countOf, duration, STEPS_AT_ONCE } from '../../format';
import type { RunView, StepView } from '../../system/views';
import { useRead, write } from '../api';
import { Action } from '../parts/action';
import { Empty, Figures, Heading, Pager, Section, Texts, Time } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import { levelOf, StageBadge } from '../parts/state';

type Target = Record<'workflow' | 'id', string>;

const KINDS = { step: '', sleep: 'Sleep', wait: 'Wait for', undo: 'Undo' };

function Step({ step, from, to }: { step: StepView; from: number; to: number }): JSX.Element {
  const { name, kind, state, startedAt, endedAt = to, dueAt, attempts, timedOut, error } = step;
  const percent = (ms: number): string => `${(100 * Math.max(ms, 0)) / Math.max(to - from, 1)}%`;
  const stage = timedOut ? 'timed out' : error && state === 'waiting' ? 'retrying' : state;
  return (
    <details>
      <summary class="step">
        <strong>
          <span class="muted">{KINDS[kind]}</span> {name}
        </strong>
        <span>
          <StageBadge state={stage} />
        </span>
        <span class={`track ${levelOf(stage) ?? ''}`} aria-hidden="true">
          <span
            style={{ marginLeft: percent(startedAt - from), width: percent(endedAt - startedAt) }}
          />
        </span>
        <span class="muted">{duration(Math.max(endedAt - startedAt, 0))}</span>
        {(error ?? step.result ?? dueAt) && (
          <span class="outcome">
            {attempts > 1 && `${countOf(attempts, 'attempt')}. `}
            {dueAt && (
              <>
                {error ? 'Next attempt' : 'Ends'} <Time at={dueAt} />
              </>
            )}
            {error && <code class="brief error">{error}</code>}
            <code class="brief">{step.result}</code>
          </span>
        )}
      </summary>
      <Texts
        of={{
          Result: step.result,
          'Last error': error,
          Stack: step.stack,
          Started: new Date(startedAt).toISOString(),
        }}
      />
    </details>
  );
}

function Actions({ run, ...target }: Target & { run: RunView }): JSX.Element {
  async function retry(): Promise<string> {
    if (!(await write('retryRun', target))) return 'It was no longer stuck. Nothing was changed.';
    return `It goes on once a worker of version ${run.version} takes it.`;
  }
  async function cancel(): Promise<string> {
    const isCancelled = await write('cancelRun', target);
    return isCancelled
      ? 'It ends as cancelled, once a worker has run its undos.'
      : 'It is done or has failed. Nothing was changed.';
  }
  return (
    <>
      {run.state === 'stuck' && (
        <Action label="Retry" question={`Retry ${run.id}?`} run={retry}>
          It goes on from where it is stuck. No step that is done runs again. Mend the cause first.
        </Action>
      )}
      {run.endedAt === undefined && (
        <Action label="Cancel run" question={`Cancel ${run.id}?`} isDestructive run={cancel}>
          It starts no further step, and the undos of those that are done run, the last first.
        </Action>
      )}
    </>
  );
}

function Details({
  run,
  workflow,
  after,
}: {
  run: RunView;
  workflow: string;
  after: string | undefined;
}): JSX.Element {
  const { id, steps, stepCount, startedAt, endedAt, version } = run;
  const first = Number(after ?? 0);
  const [from, to] = [
    Math.min(...steps.map((step) => step.startedAt)),
    Math.max(...steps.map((step) => step.endedAt ?? endedAt ?? Date.now())),
  ];
  return (
    <>
      {run.error && <p class="notice fail">{run.error}</p>}
      {run.isWaitingForWorker && (
        <p class="notice warn">No process works version {version}, so this run cannot go on.</p>
      )}
      <Figures
        of={{
          Started: <Time at={startedAt} />,
          Ended: <Time at={endedAt} />,
          Steps: count(stepCount),
          Version: version,
        }}
      />
      <Section title="Timeline">
        {steps.length === 0 ? (
          <Empty>No step has begun.</Empty>
        ) : (
          <div class="card">
            {steps.map((step) => (
              <Step key={`${step.kind} ${step.name}`} step={step} from={from} to={to} />
            ))}
          </div>
        )}
        <Pager
          path={['workflows', workflow]}
          query={{ id, after }}
          next={first + STEPS_AT_ONCE < stepCount ? `${first + STEPS_AT_ONCE}` : undefined}
        >
          <span>
            Steps {first + 1} to {first + steps.length} of {count(stepCount)}.
          </span>
        </Pager>
      </Section>
      <div class="card padded">
        <Texts of={{ Input: run.input ?? 'None', Result: run.result, Stack: run.stack }} />
      </div>
    </>
  );
}

export function Run({ after, ...target }: Target & { after: string | undefined }): JSX.Element {
  const { workflow, id } = target;
  const polled = useRead('run', { ...target, after });
  return (
    <>
      <Heading
        title={id}
        above={[
          ['Workflows', 'workflows'],
          [workflow, 'workflows', workflow],
        ]}
      >
        {polled.data && (
          <>
            <StageBadge state={polled.data.state} />
            <Actions {...target} run={polled.data} />
          </>
        )}
      </Heading>
      <Loaded from={polled}>
        {(run) => <Details run={run} workflow={workflow} after={after} />}
      </Loaded>
    </>
  );
}
