import type { Server, Topology } from '../driver';
import type { NodeClient } from './client';
import { serverOf } from './server';

export interface SentinelClient {
  /** Lends the primary's connection, and calls `use` again if it fails over meanwhile. */
  _execute(isReadonly: false, use: (node: NodeClient) => Promise<unknown>): Promise<unknown>;
}

interface Borrower {
  run(node: NodeClient): Promise<unknown>;
  reject(error: unknown): void;
}

export function sentinelTopology(sentinel: SentinelClient): Topology {
  // Callers share one request for the connection: node-redis 5 serves concurrent ones in turn.
  let next: Borrower[] | undefined;

  function borrow(borrowers: Borrower[]): void {
    const take = (): Borrower[] => {
      if (next === borrowers) next = undefined;
      return borrowers.splice(0);
    };
    sentinel
      // A failure makes the sentinel client look for the primary. Its second call finds no work.
      ._execute(false, (node) => Promise.all(take().map(({ run }) => run(node))))
      .catch((error: unknown) => {
        for (const { reject } of take()) reject(error);
      });
  }

  function withPrimary<T>(_key: string, use: (server: Server) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const run = (node: NodeClient): Promise<T> => {
        const result = use(serverOf(node));
        result.then(resolve, reject);
        return result;
      };
      if (next) {
        next.push({ run, reject });
      } else {
        next = [{ run, reject }];
        borrow(next);
      }
    });
  }

  return {
    kind: 'sentinel',
    withPrimary,
    primaries: () => new Map([['the primary', withPrimary('', async (server) => server)]]),
  };
}
