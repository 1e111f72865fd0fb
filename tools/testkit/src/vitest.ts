import { inject, test } from 'vitest';
import { TOPOLOGIES, type Topology } from './address';
import { Deployment, type DeploymentOptions } from './deployment';
import type {} from './global-setup';
import { Scene } from './scene';
import { againIfStalled } from './stalls';

export * from './index';

export interface SceneOptions {
  /** Runs with no other test of its file beside it, as one that blocks the event loop must. */
  readonly alone?: boolean;
}

type Topologies = Topology | readonly Topology[];

/** Sets up a scene, has it closed through `defer`, and runs the test's body. */
type Run = (topology: Topology, defer: (cleanup: () => Promise<void>) => void) => Promise<void>;

function register(
  topologies: Topologies,
  name: string,
  { alone = false }: SceneOptions,
  run: Run,
): void {
  for (const topology of [topologies].flat()) {
    const title = `${name} (${topology})`;
    test(title, { concurrent: !alone }, ({ onTestFinished }) => {
      const attempt = (): Promise<void> => run(topology, onTestFinished);
      // One that runs alone stalls the process on purpose.
      return alone ? attempt() : againIfStalled(title, attempt);
    });
  }
}

/** A test on the shared servers, which it must not stop, flush or reconfigure. */
export function testOn(
  topologies: Topologies,
  name: string,
  body: (scene: Scene) => Promise<void>,
  options: SceneOptions = {},
): void {
  register(topologies, name, options, (topology, defer) => {
    const scene = new Scene(inject('addresses')[topology]);
    defer(() => scene.close());
    return body(scene);
  });
}

/** The same test on the shared single server, Sentinel and Cluster. */
export function testEverywhere(
  name: string,
  body: (scene: Scene) => Promise<void>,
  options?: SceneOptions,
): void {
  testOn(TOPOLOGIES, name, body, options);
}

/** A test on servers of its own, which it may kill, fill or fail over. */
export function testOnOwn(
  topologies: Topologies,
  name: string,
  body: (scene: Scene, deployment: Deployment) => Promise<void>,
  options: DeploymentOptions & SceneOptions = {},
): void {
  register(topologies, name, options, async (topology, defer) => {
    const deployment = await Deployment.start(topology, options);
    const scene = new Scene(deployment.address);
    defer(() => scene.close().finally(() => deployment.stop()));
    await body(scene, deployment);
  });
}
