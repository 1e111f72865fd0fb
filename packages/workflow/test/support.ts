import { deferred, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createWorkflows } from '../src';

export const DAY = 86_400_000;
export const never = () => expect.unreachable();

export function workflowsWith(scene, client, options = {}) {
  return scene.use(createWorkflows(client, { ...scene.options, ...options }));
}

/** The workflow `w` on a client of its own. To Redis it is as good as another process. */
export async function defined(scene, body, options = {}) {
  return workflowsWith(scene, await scene.connect()).define('w', body, options);
}

export async function working(scene, body, options = {}, workOptions = {}) {
  const workflow = await defined(scene, body, options);
  return Object.assign(workflow, { worker: await workflow.work(workOptions) });
}

export function inState(workflow, state, id = 'a') {
  return until(async () => {
    const status = await workflow.status(id);
    return status?.state === state && status;
  });
}

export const stepsOf = ({ steps }) => steps.map((s) => `${s.kind} ${s.name} ${s.state}`);
export const keyOf = (scene, rest) => `${scene.prefix}workflow:{w}:${rest}`;
export const failureOf = (promise) => promise.then(never, (error) => error);

/** Work that runs until `resolve`. `started` gives its context. */
export function slowWork() {
  const [started, ended] = [deferred(), deferred()];
  const work = (context) => {
    started.resolve(context);
    return ended.promise;
  };
  return Object.assign(work, { started: started.promise, resolve: ended.resolve });
}
