import { LAG_MS, type Voter } from './voter';

export interface Vote {
  readonly voter: Voter;
  readonly answer: Promise<boolean>;
}

export interface Tally {
  yes: number;
  no: number;
  readonly errors: unknown[];
}

/** Counts until `needed` agree either way, or until waiting longer could only be for a frozen server. */
export function tally(votes: readonly Vote[], needed: number): Promise<Tally> {
  return new Promise((resolve) => {
    const count: Tally = { yes: 0, no: 0, errors: [] };
    const open = new Set(votes);
    let timer: NodeJS.Timeout | undefined;
    const finish = (): void => {
      clearTimeout(timer);
      open.clear();
      resolve(count);
    };
    const record = (vote: Vote, add: () => unknown): void => {
      if (!open.delete(vote)) return;
      add();
      if (count.yes >= needed || count.no >= needed || open.size === 0) finish();
      else if (count.yes + count.no < needed) return;
      else if ([...open].every(({ voter }) => voter.isLagging)) finish();
      else timer ??= setTimeout(finish, LAG_MS);
    };
    for (const vote of votes) {
      vote.answer.then(
        (isYes) => record(vote, () => (isYes ? count.yes++ : count.no++)),
        (error: unknown) => record(vote, () => count.errors.push(error)),
      );
    }
  });
}
