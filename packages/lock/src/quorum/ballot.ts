import { promiseOf } from '@x/redis-core';
import type { LockContext } from '../context';
import { isXRedisError } from '../errors';
import { releaseInBackground } from '../release';
import type { AcquireResult, Ticket } from '../spec';
import type { Vote } from './tally';
import type { Voter } from './voter';

/** One attempt's request for one server's vote. */
export class Ballot implements Vote {
  readonly voter: Voter;
  readonly answer: Promise<boolean>;
  readonly #ticket: Ticket;

  constructor(voter: Voter, name: string, ttlMs: number) {
    this.voter = voter;
    // Each attempt has new owners, so that a late clean-up cannot undo the next attempt.
    this.#ticket = voter.newTicket(name, ttlMs);
    const asking = promiseOf<AcquireResult>((receiver) => this.#ticket.acquire(false, receiver));
    this.answer = voter.watch(asking).then(({ granted }) => granted);
  }

  renew(ms: number): Vote {
    return { voter: this.voter, answer: this.voter.watch(this.#ticket.renew(ms)) };
  }

  /**
   * The release follows the request, which a slow server could otherwise run after it. Callers go on
   * once a majority has answered, so a vote that may be left on this server is released in the background.
   */
  withdraw(keepMs: number, context: LockContext): Vote {
    const { voter } = this;
    const keepUntil = keepMs && performance.now() + keepMs;
    const release = (): Promise<boolean> =>
      voter.watch(promiseOf((receiver) => this.#ticket.release(keepMs, receiver)));
    const retry = (failure: unknown): void =>
      void releaseInBackground(
        context,
        {
          ticket: this.#ticket,
          ttlMs: this.#ticket.ttlMs,
          keepUntil,
        },
        failure,
      );
    const retryAndThrow = (error: unknown): never => {
      if (!isXRedisError(error, 'CORRUPT_DATA')) retry(error);
      throw error;
    };
    const answer = this.answer.then(
      (wasGranted) => wasGranted && release().catch(retryAndThrow),
      (error) =>
        isXRedisError(error, 'OUTCOME_UNKNOWN') ? release().finally(() => retry(error)) : release(),
    );
    return { voter, answer };
  }
}
