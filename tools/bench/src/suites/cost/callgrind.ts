import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Server } from '@x/testkit';

/**
 * A server whose instructions are counted while it reads, runs and answers commands. That leaves out
 * its timers and its waiting, which depend on the machine's speed.
 */
export class Callgrind {
  readonly server: Server;
  #dumps = 0;

  static async start(): Promise<Callgrind> {
    const launcherIn = (dir: string): string[] => [
      'valgrind',
      '--tool=callgrind',
      '--toggle-collect=readQueryFromClient',
      '--toggle-collect=handleClientsWithPendingWrites',
      '--dump-before=lastsaveCommand',
      `--callgrind-out-file=${join(dir, 'callgrind')}`,
    ];
    return new Callgrind(await Server.start({ launcherIn }));
  }

  private constructor(server: Server) {
    this.server = server;
  }

  /** The instructions since the last count. LASTSAVE is the signal to write them out. */
  async count(): Promise<number> {
    await this.server.send('LASTSAVE');
    const dump = readFileSync(join(this.server.dir, `callgrind.${++this.#dumps}`), 'utf8');
    return Number(/^totals: (\d+)/m.exec(dump)?.[1]);
  }
}
