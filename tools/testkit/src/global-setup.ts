import type { TestProject } from 'vitest/node';
import { type Address, TOPOLOGIES, type Topology } from './address';
import { Deployment } from './deployment';
import { findServer } from './find-server';

declare module 'vitest' {
  interface ProvidedContext {
    addresses: Record<Topology, Address>;
  }
}

/** Starts the servers that tests share: one deployment of each topology. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  await findServer();
  const deployments = await Promise.all(TOPOLOGIES.map((topology) => Deployment.start(topology)));
  const addresses = deployments.map(({ topology, address }) => [topology, address]);
  project.provide('addresses', Object.fromEntries(addresses));
  return async () => void (await Promise.all(deployments.map((each) => each.stop())));
}
