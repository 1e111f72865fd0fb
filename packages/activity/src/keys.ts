import { encodeLastPart, encodePart } from '@x/redis-core';

export type UserKeys = [days: string, winners: string];

export function userKeys(namespace: string, name: string, user: string): UserKeys {
  const start = `${namespace}check-ins:{${encodePart(name)}:${encodeLastPart(user)}}`;
  return [`${start}:days`, `${start}:winners`];
}

/** A day's key is this and its date. All days of a scope are in one slot, to be counted together. */
export function scopePrefix(namespace: string, name: string, scope: string | undefined): string {
  const tag = encodePart(name) + (scope === undefined ? '' : `:${encodeLastPart(scope)}`);
  return `${namespace}visitors:{${tag}}:`;
}
