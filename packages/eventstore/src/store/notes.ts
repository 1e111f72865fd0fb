import type { Store } from './scripts';

// A hash of notes tells `erase` what else has an aggregate's data: `=<name>` → `1` or `0`.

export function noteField(name: string): string {
  return `=${name}`;
}

/** Gives the notes by name, and whether the hash has the field `complete`. */
export async function readNotes(
  { redis }: Store,
  key: string,
): Promise<{ notes: Map<string, boolean>; isComplete: boolean }> {
  const { reply: fields } = await redis.send<string[]>(key, ['HKEYS', key]);
  const named = fields.filter((field) => field.startsWith('='));
  const values =
    named.length > 0 ? (await redis.send<unknown[]>(key, ['HMGET', key, ...named])).reply : [];
  return {
    notes: new Map(named.map((field, n) => [field.slice(1), values[n] === '1'])),
    isComplete: fields.includes('complete'),
  };
}
