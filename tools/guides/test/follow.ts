import { Server } from '@x/testkit';
import { afterAll } from 'vitest';
import { Folder } from './folder';

/** A guide's folder and a server for it, which last as long as the test file. */
export async function follow(guide: string) {
  const folder = new Folder(guide);
  const server = await Server.start();
  afterAll(async () => {
    await server.stop();
    folder.remove();
  });
  return { folder, server };
}
