import { type Client, type ConnectOptions, Scene, type Server } from '@x/testkit';
import { UNTIMED } from './clients';
import { percentile } from './measure';

/** The cases of one folder under `suites/`, by title. Each gets a fresh server and prints a table. */
export type Suite = Record<string, (bench: Bench) => Promise<void>>;

export type Figures = Record<string, number>;

/** What a case works with. Its workers and clients are closed when it ends. */
export class Bench extends Scene {
  readonly server: Server;
  readonly #rounds: number;
  readonly #only: RegExp;

  constructor(server: Server, rounds: number, only: RegExp) {
    super({ topology: 'single', ports: [server.port] });
    this.server = server;
    this.#rounds = rounds;
    this.#only = only;
  }

  /** The contenders whose labels match `--only`. */
  chosen<Setup>(field: Iterable<readonly [label: string, Setup]>): (readonly [string, Setup])[] {
    return [...field].filter(([label]) => this.#only.test(label));
  }

  /** A node-redis client that is set up as the bare commands' is. */
  override connect(options?: ConnectOptions): Promise<Client> {
    return super.connect({ version: 6, ...UNTIMED, ...options });
  }

  /** How often the server has run these commands since CONFIG RESETSTAT, in scripts too. */
  async callsOf(...commands: string[]): Promise<number> {
    const stats = await this.server.send('INFO', 'commandstats');
    return [...stats.matchAll(/cmdstat_(\w+):calls=(\d+)/g)]
      .filter(([, command]) => commands.includes(command as string))
      .reduce((sum, [, , count]) => sum + Number(count), 0);
  }

  /**
   * Runs the contenders one after another, round after round, so that noise falls on all alike. The
   * first round only warms up. Gives the median of each figure, by contender.
   */
  async interleave<Result extends Figures>(
    contenders: ReadonlyMap<string, () => Promise<Result>>,
  ): Promise<Map<string, Result>> {
    const chosen = this.chosen(contenders);
    const samples = new Map(chosen.map(([name]) => [name, [] as Result[]]));
    for (let round = 0; round <= this.#rounds; round++) {
      for (const [name, measure] of chosen) {
        const result = await measure();
        if (round > 0) samples.get(name)?.push(result);
      }
    }
    return new Map([...samples].map(([name, results]) => [name, medians(results)]));
  }
}

function medians<Result extends Figures>(results: Result[]): Result {
  const medianOf = (figure: string): number =>
    percentile(
      results.map((result) => result[figure] as number),
      0.5,
    );
  const figures = Object.keys(results[0] as Result);
  return Object.fromEntries(figures.map((figure) => [figure, medianOf(figure)])) as Result;
}
