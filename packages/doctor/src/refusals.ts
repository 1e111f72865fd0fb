import { classify, messageOf } from '@x/redis-core';

/** What a server says to nearly everything for a while, whatever its settings. */
const OUT_OF_SERVICE = /^(BUSY|LOADING|MASTERDOWN) /;

/** A refusal is a fact about the server. No service, or a broken connection, ends the checks. */
export function refusalOf(error: unknown): string {
  if (classify(error) === 'no-reply' || OUT_OF_SERVICE.test(messageOf(error))) throw error;
  return messageOf(error);
}
