import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { promisify } from 'node:util';
import { findProgram } from '@x/testkit';
import type { Bench } from '../../bench';

/** Has wrk keep 64 connections busy for a second, and gives the requests that were answered. */
export async function requestsPerSecond(port: number): Promise<number> {
  const wrk = findProgram('bin/wrk', ['wrk', 'libluajit-5.1-2', 'libluajit-5.1-common']);
  const flags = ['--threads', '1', '--connections', '64', '--duration', '1s'];
  const { stdout } = await promisify(execFile)(wrk, [...flags, `http://127.0.0.1:${port}/`]);
  const rate = Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)?.[1]);
  if (!rate || /Socket errors|Non-2xx/.test(stdout)) throw new Error(`wrk failed:\n${stdout}`);
  return rate;
}

/** Gives the URL of a proxy that holds each of the server's replies for a timer of 1 ms. */
export async function delayedUrl(bench: Bench): Promise<string> {
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: bench.server.port, noDelay: true });
    client.pipe(server);
    server.on('data', (chunk) => setTimeout(() => client.write(chunk), 1));
    client.on('error', () => undefined).on('close', () => server.destroy());
    server.on('error', () => undefined).on('close', () => client.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  bench.defer(() => void proxy.close());
  return `redis://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}
