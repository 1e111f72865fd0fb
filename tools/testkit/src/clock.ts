import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A wall clock that can jump, for the servers that are started with its `env`. It needs `cc`. */
export class ServerClock {
  readonly env: Readonly<Record<string, string>>;
  readonly #folder: string = mkdtempSync(join(tmpdir(), 'x-redis-clock-'));
  /** Holds the offset in microseconds, as a 64-bit integer. */
  readonly file: string = join(this.#folder, 'offset');
  readonly #offsetUs = new BigInt64Array(1);

  constructor() {
    const library = join(this.#folder, 'clock.so');
    const source = fileURLToPath(new URL('clock.c', import.meta.url));
    execFileSync('cc', ['-shared', '-fPIC', '-O1', '-o', library, source]);
    writeFileSync(this.file, this.#offsetUs);
    this.env = { LD_PRELOAD: library, X_REDIS_CLOCK: this.file };
  }

  jump(ms: number): void {
    this.#offsetUs[0] = (this.#offsetUs[0] as bigint) + BigInt(ms * 1000);
    // The servers have the file mapped, so it must never be truncated.
    writeFileSync(this.file, this.#offsetUs, { flag: 'r+' });
    // Valkey reads the wall clock at most once a millisecond.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
  }

  close(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
