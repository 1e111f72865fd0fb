/** What a write makes out of date. As text it is `key:<key>`, `tag:<tag>` or `all:`. */
export interface Invalidation {
  readonly kind: 'key' | 'tag' | 'all';
  readonly name: string;
}

export const EVERYTHING: Invalidation = { kind: 'all', name: '' };

export function formatInvalidation({ kind, name }: Invalidation): string {
  return `${kind}:${name}`;
}

/** A kind that a later release adds covers everything, which is always safe. */
export function parseInvalidation(text: string): Invalidation {
  if (text.startsWith('key:')) return { kind: 'key', name: text.slice('key:'.length) };
  if (text.startsWith('tag:')) return { kind: 'tag', name: text.slice('tag:'.length) };
  return EVERYTHING;
}
