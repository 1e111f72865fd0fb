import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** The bus refused a message, which stays in the outbox. Goes to `onError`, with the `cause`. */
  RELAY_FAILED: { topic: string; key: string | undefined; id: string };
  /** A statement failed and its error was caught, so Postgres rolled the transaction back. */
  ROLLED_BACK: object;
}

declare global {
  interface XRedisErrorDetails {
    postgres: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const postgresError: ErrorFactory<ErrorDetails> = errorFactory();
