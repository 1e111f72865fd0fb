import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { HOST } from './address';
import type { Scene } from './scene';

const REQUEST = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test -addext subjectAltName=IP:${HOST},DNS:localhost`;

export interface TlsProxy {
  readonly port: number;
  /** PEM files. The certificate is its own authority, and clients must show it too. */
  readonly cert: string;
  readonly key: string;
  /** What a client needs in order to connect. */
  readonly clientOptions: { readonly ca: Buffer; readonly cert: Buffer; readonly key: Buffer };
  /** For each connection the host that it named through SNI, or false. */
  readonly names: unknown[];
}

const certificates = new WeakMap<Scene, readonly [cert: string, key: string]>();

function createCertificate(scene: Scene): readonly [cert: string, key: string] {
  const folder = mkdtempSync(join(tmpdir(), 'x-redis-tls-'));
  scene.defer(() => rmSync(folder, { recursive: true }));
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  execFileSync('openssl', [...REQUEST.split(' '), '-out', cert, '-keyout', key], {
    stdio: 'ignore',
  });
  certificates.set(scene, [cert, key]);
  return [cert, key];
}

/** Puts TLS in front of a server, as hosted endpoints do. Those of a scene share a certificate. */
export async function startTlsProxy(scene: Scene, serverPort: number): Promise<TlsProxy> {
  const [cert, key] = certificates.get(scene) ?? createCertificate(scene);
  const pems = { ca: readFileSync(cert), cert: readFileSync(cert), key: readFileSync(key) };
  const names: unknown[] = [];
  const listener = createServer({ ...pems, requestCert: true }, (client) => {
    names.push(client.servername);
    const server = connect(serverPort, HOST);
    client.pipe(server).pipe(client);
    client.on('error', () => undefined).on('close', () => server.destroy());
    server.on('error', () => undefined).on('close', () => client.destroy());
  });
  scene.defer(() => void listener.close());
  await once(listener.listen(0, HOST), 'listening');
  const { port } = listener.address() as AddressInfo;
  return { port, cert, key, clientOptions: pems, names };
}
