import { type Client, type ConnectOptions, Scene, type Server } from '@x/testkit';
import { UNTIMED } from './clients';
import { judge } from './judge';
import { percentile } from './measure';
import { type Figures, printTable, type Rows } from './table';
import type { Target } from './targets';

/** The cases of one folder under `suites/`, by title. Each gets a fresh server and prints a table. */
export type Suite = Record<string, (bench: Bench) => Promise<void>>;

export type { Figures };

export interface Settings {
  readonly rounds: number;
  /** Picks contenders by their labels. */
  readonly only: RegExp;
  readonly targets: readonly Target[];
}

/** What a case works with. Its workers and clients are closed when it ends. */
export class Bench extends Scene {
  readonly server: Server;
  readonly #settings: Settings;

  constructor(server: Server, settings: Settings) {
    super({ topology: 'single', ports: [server.port] });
    this.server = server;
    this.#settings = settings;
  }

  /** Prints the case's table, and how it stands against each target. */
  print(rows: Rows, { hasRatios = true }: { hasRatios?: boolean } = {}): void {
    printTable(rows, hasRatios);
    const lines = this.#settings.targets.flatMap((target) => judge(rows, target));
    if (lines.length > 0) console.log(`\n- ${lines.join('\n- ')}`);
  }

  /** The contenders whose labels match `--only`. */
  chosen<Setup>(field: Iterable<readonly [label: string, Setup]>): (readonly [string, Setup])[] {
    return [...field].filter(([label]) => this.#settings.only.test(label));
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
    for (let round = 0; round <= this.#settings.rounds; round++) {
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
