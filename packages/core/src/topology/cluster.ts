import { randomInt } from 'node:crypto';
import { type Adapter, addressOf, type Endpoint } from '../adapters/adapter';
import { Connection } from '../connection/connection';
import { type Locator, translate } from './locator';

/** One row of the reply to CLUSTER SLOTS, with the primary first. */
type SlotRange = [first: number, last: number, ...nodes: [host: string, port: number][]];

/** Several nodes are asked at once, so that a dead one costs no time. */
const NODES_ASKED = 3;

/** Reads the slot map ourselves. The client's own is renewed only through commands of its own. */
export function clusterLocator(adapter: Adapter): Locator {
  /** The nodes of the last map, replicas included. */
  let listed: Endpoint[] = [];

  async function askSome(nodes: readonly Endpoint[]): ReturnType<Locator> {
    const candidates = [...new Map(nodes.map((node) => [addressOf(node), node])).values()];
    const asked = Array.from({ length: Math.min(NODES_ASKED, candidates.length) }, () => {
      const [endpoint] = candidates.splice(randomInt(candidates.length), 1);
      return { endpoint, connection: new Connection(adapter, { endpoint }) };
    });
    const answers = asked.map(async ({ endpoint, connection }) => {
      const ranges = (await connection.ask(['CLUSTER', 'SLOTS'])) as SlotRange[];
      if (ranges.length === 0) throw new Error(`${connection.address} knows of no slots`);
      return ranges.map(([first, last, ...members]) => {
        const reached = members.map(([host, port]) => translate(adapter, { host, port }, endpoint));
        return { first, last, reached };
      });
    });
    try {
      const ranges = await Promise.any(answers);
      listed = ranges.flatMap(({ reached }) => reached);
      return ranges.map(({ first, last, reached }) => [first, last, reached[0] as Endpoint]);
    } catch (error) {
      throw (error as AggregateError).errors[0] ?? new Error('The cluster client knows no node');
    } finally {
      for (const { connection } of asked) connection.close();
    }
  }

  return () =>
    askSome([...listed, ...adapter.endpoints()]).catch(async () =>
      askSome((await adapter.seeds?.()) ?? []),
    );
}
