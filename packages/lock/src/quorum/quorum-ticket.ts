import { forward, type Receiver } from '@x/redis-core';
import type { LockContext } from '../context';
import { isXRedisError, lockError } from '../errors';
import type { AcquireResult, Ticket } from '../spec';
import { Ballot } from './ballot';
import { type Tally, tally } from './tally';
import type { Voter } from './voter';

/** A random pause, short at first and longer as the wait goes on, so that rivals fall out of step. */
export function jitterMs(waitedMs: number): number {
  return 1 + Math.random() * Math.min(Math.max(waitedMs / 20, 8), 200);
}

/** A ticket on each server, of which a majority must agree. */
export class QuorumTicket implements Ticket {
  readonly #context: LockContext;
  readonly #voters: readonly Voter[];
  readonly #name: string;
  readonly ttlMs: number;
  readonly #needed: number;
  readonly #startedAt = performance.now();
  /** The attempt that won. */
  #ballots: readonly Ballot[] = [];

  constructor(context: LockContext, voters: readonly Voter[], name: string, ttlMs: number) {
    this.#context = context;
    this.#voters = voters;
    this.#name = name;
    this.ttlMs = ttlMs;
    this.#needed = Math.floor(voters.length / 2) + 1;
  }

  acquire(_willWait: boolean, receiver: Receiver<AcquireResult>): void {
    forward(this.#acquire(), receiver);
  }

  release(keepMs: number, receiver: Receiver<boolean>): void {
    forward(this.#release(keepMs), receiver);
  }

  async #acquire(): Promise<AcquireResult> {
    if (this.#ballots.length > 0) await this.#release(0);
    const responsive = this.#voters.filter((voter) => voter.isWorthAsking);
    const hasMajority = responsive.filter((voter) => !voter.isLagging).length >= this.#needed;
    const asked = hasMajority ? responsive : this.#voters;
    const ballots = asked.map((voter) => new Ballot(voter, this.#name, this.ttlMs));
    const count = await tally(ballots, this.#needed);
    if (count.yes >= this.#needed) {
      this.#ballots = ballots;
      return { granted: true, token: undefined };
    }
    const cleanUp = this.#context.lifecycle.track(this.#withdraw(ballots, 0));
    if (count.yes + count.no < this.#needed) throw this.#noQuorum(count);
    await cleanUp;
    return { granted: false, retryInMs: jitterMs(performance.now() - this.#startedAt) };
  }

  async renew(ms: number): Promise<boolean> {
    const votes = this.#ballots.map((ballot) => ballot.renew(ms));
    const count = await tally(votes, this.#needed);
    if (count.yes >= this.#needed) return true;
    if (votes.length - count.no < this.#needed) return false;
    throw this.#noQuorum(count);
  }

  async #release(keepMs: number): Promise<boolean> {
    const ballots = this.#ballots;
    if (ballots.length === 0) return false;
    // Each ballot retries by itself, so a second call has nothing to do.
    this.#ballots = [];
    const count = await this.#withdraw(ballots, keepMs);
    if (count.yes + count.no < this.#needed) throw this.#noQuorum(count);
    return ballots.length - count.no >= this.#needed;
  }

  #withdraw(ballots: readonly Ballot[], keepMs: number): Promise<Tally> {
    const votes = ballots.map((ballot) => ballot.withdraw(keepMs, this.#context));
    return tally(votes, this.#needed);
  }

  #noQuorum({ yes, no, errors }: Tally): unknown {
    const corrupt = errors.find((error) => isXRedisError(error, 'CORRUPT_DATA'));
    return (
      corrupt ??
      lockError(
        'NO_QUORUM',
        `Lock "${this.#name}" needs ${this.#needed} of ${this.#voters.length} servers to agree, and ${yes + no} answered. Check the servers that cause lists.`,
        {
          lock: this.#name,
          answered: yes + no,
          needed: this.#needed,
          cause: new AggregateError(errors),
        },
      )
    );
  }
}
