export {
  type Address,
  CLIENTS,
  type ClientName,
  chosenClient,
  IOREDIS_CLIENTS,
  SENTINEL_NAME,
  TOPOLOGIES,
  type Topology,
} from './address';
export { bundle } from './bundle';
export { ServerClock } from './clock';
export * from './connect';
export { Deployment, type DeploymentOptions, type Shard } from './deployment';
export { findProgram } from './find-program';
export { findServer, SERVERS_FOLDER } from './find-server';
export { loadFixture } from './fixture';
export { Guarded } from './guard';
export { replayWithAndWithoutHot } from './hot-scripts';
export { installationOf } from './installation';
export { createIoredis } from './ioredis';
export { Postgres } from './postgres';
export { type CommandMatch, FaultProxy } from './proxy';
export { seededRandom } from './random';
export { beginSlotMove, type SlotMove } from './reshard';
export { Scene } from './scene';
export { Server, type ServerOptions } from './server';
export { startTlsProxy } from './tls';
export { startTwemproxy } from './twemproxy';
export { unpackConda } from './unpack';
export { aborted, type Deferred, deferred, until } from './until';
export { Worker } from './worker';
