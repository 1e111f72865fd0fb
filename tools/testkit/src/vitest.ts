import { createHash } from 'node:crypto';
import { inject, type TestContext, test } from 'vitest';
import { type ClientName, chosenClient, TOPOLOGIES, type Topology } from './address';
import { ServerClock } from './clock';
import { Deployment, type DeploymentOptions } from './deployment';
import type {} from './global-setup';
import { Scene } from './scene';
import { againIfStalled } from './stalls';

export * from './index';

export interface SceneOptions {
  /** Runs with no other test of its file beside it, as one that blocks the event loop must. */
  readonly alone?: boolean;
  /** For a test of one client library, which `X_REDIS_CLIENT` then does not change. */
  readonly client?: ClientName;
  /** It uses SELECT, or counts what calls of several slots share, so `X_REDIS_ONE_SHARD` skips it. */
  readonly isUnsharded?: boolean;
}

type Topologies = Topology | readonly Topology[];

/** Sets up a scene, has it closed through `defer`, and runs the test's body. */
type Run = (
  topology: Topology,
  client: ClientName,
  defer: (cleanup: () => Promise<void>) => void,
) => Promise<void>;

/** node-redis is every other one, so a test on several topologies runs on both kinds of client. */
const ROTATION: readonly ClientName[] = [
  'redis6',
  'ioredis5',
  'redis6',
  'ioredis6',
  'redis6',
  'iovalkey',
];

/** Unless `X_REDIS_CLIENT` names one, the test's name picks its client, the same in every run. */
function clientFor(name: string, topologyIndex: number): ClientName {
  const turn = createHash('sha1').update(name).digest().readUInt16BE() + topologyIndex;
  return chosenClient() ?? (ROTATION[turn % ROTATION.length] as ClientName);
}

function register(topologies: Topologies, name: string, options: SceneOptions, run: Run): void {
  const { alone = false } = options;
  for (const [index, topology] of [topologies].flat().entries()) {
    const client = options.client ?? clientFor(name, index);
    const title = `${name} (${topology}, ${client})`;
    const skip = Boolean(options.isUnsharded && process.env.X_REDIS_ONE_SHARD);
    test(title, { concurrent: !alone, skip }, ({ onTestFinished }) => {
      const attempt = (): Promise<void> => run(topology, client, onTestFinished);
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
  register(topologies, name, options, (topology, client, defer) => {
    const scene = new Scene({ ...inject('addresses')[topology], client });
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
  register(topologies, name, options, async (topology, client, defer) => {
    const deployment = await Deployment.start(topology, options);
    const scene = new Scene({ ...deployment.address, client });
    defer(() => scene.close().finally(() => deployment.stop()));
    await body(scene, deployment);
  });
}

/** A scene on a server of its own, whose clock can jump. */
export async function sceneWithClock({
  onTestFinished,
}: TestContext): Promise<{ scene: Scene; clock: ServerClock }> {
  const clock = new ServerClock();
  const deployment = await Deployment.start('single', { env: clock.env });
  const scene = new Scene(deployment.address);
  onTestFinished(async () => {
    await scene.close();
    await deployment.stop();
    clock.close();
  });
  return { scene, clock };
}
